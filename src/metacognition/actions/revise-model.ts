import type { Edit } from "../../cognition/edits.js";
import { snapsOf } from "../../pddl/snaps.js";
import type { Operator } from "../../pddl/syntax.js";
import type { MetaAction, MetaContext } from "../meta-action.js";

/** The edits that come of deriving some of the agent's operators again. */
export async function revisionsOf(
  { learner, foresight, model }: MetaContext,
  isDue: (operator: Operator) => boolean,
): Promise<Edit[]> {
  const edits: Edit[] = [];
  // An end goes before its start, whose revision may take an effect from it.
  const operators = foresight.operators.flatMap((each) => snapsOf(model, each.name)?.toReversed() ?? each);
  for (const { name } of operators.filter(isDue)) {
    const revision = await learner.revise(name);
    if (revision?.repair || revision?.odds) edits.push({ kind: "operator", operator: revision.operator, revision });
  }
  return edits;
}

/** Derives every operator again. A step that was no surprise may still have shown that a shorter model will do. */
export const reviseModel: MetaAction = {
  name: "revise-model",
  run: async (context) => ({
    status: "done",
    edits: await revisionsOf(context, ({ name }) => context.learner.hasEvidence(name)),
  }),
};
