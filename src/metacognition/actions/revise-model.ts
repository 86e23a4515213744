import type { Edit } from "../../cognition/edits.js";
import type { MetaAction } from "../meta-action.js";

/** Derives every operator again. A step that was no surprise may still have shown that a shorter model will do. */
export const reviseModel: MetaAction = {
  name: "revise-model",
  async run({ learner, foresight }) {
    const edits: Edit[] = [];
    for (const { name } of foresight.operators) {
      const revision = learner.hasEvidence(name) ? await learner.revise(name) : undefined;
      if (revision?.repair || revision?.odds) edits.push({ kind: "operator", operator: revision.operator, revision });
    }
    return { status: "done", edits };
  },
};
