import type { Edit } from "../../cognition/edits.js";
import type { AllowedCause } from "../../learning/model/findings.js";
import type { MetaAction, MetaContext } from "../meta-action.js";
import { hiddenState, newOrder, prober } from "./explorers.js";
import { probesLeft } from "./probes.js";

function factsOf(context: MetaContext): string[] {
  return context.ask("(weighed ?fact)").map((each) => each["?fact"]);
}

/** A meta action that has the agent allow for one cause of the surprise that has just been weighed. */
function allowing(name: string, cause: AllowedCause): MetaAction {
  return { name, run: (context) => ({ status: "done", edits: [{ kind: "cause", cause, facts: factsOf(context) }] }) };
}

/** A meta action that derives an operator again, and has done its job even if only a rate has changed. */
function revising(name: string): MetaAction {
  return {
    name,
    async run({ learner }, [operator]) {
      const revision = await learner.revise(operator);
      return { status: "done", edits: revision ? [{ kind: "operator", operator: revision.operator, revision }] : [] };
    },
  };
}

const cancelStep: MetaAction = {
  name: "cancel-step",
  run: (_, [step]) => ({
    status: "done",
    edits: [
      { kind: "cancel", step },
      { kind: "avoid", step },
    ],
  }),
};

/**
 * Withdraws what was learned in place of the missing words, and has plans do without the step. If they cannot, only
 * experiments may show what else the step turns on.
 */
const keepAway: MetaAction = {
  name: "keep-away",
  async *run(context) {
    const { learner, foresight } = context;
    const [suspect] = context.ask("(suspect-step ?step ?op)");
    const revision = suspect && (await learner.revise(suspect["?op"]));
    const edits: Edit[] = [{ kind: "cause", cause: "unexplained", facts: factsOf(context) }];
    if (!revision) return { status: "done", edits };
    edits.push({ kind: "operator", operator: revision.operator, revision }, { kind: "avoid", step: suspect["?step"] });
    const [key, { lastAction }] = [`kept away from ${suspect["?step"]}`, context.state];
    const isCornered = context.recall(key) && lastAction?.ok === false && !lastAction.probe;
    context.note(key, true);
    if (!isCornered) return { status: "done", edits };
    yield edits;
    const next = prober(context, [newOrder, hiddenState]);
    for (const { version } = learner; learner.version === version; ) {
      const isFree = context.phase === "evaluate" && !context.state.plan?.probe;
      const probe = isFree ? await next({ steps: probesLeft(context), protect: foresight.protectedGoals() }) : null;
      if (probe === undefined) break;
      yield probe ? [probe] : [];
    }
    return { status: "done" };
  },
};

const withholdJudgement: MetaAction = {
  name: "withhold-judgement",
  run: (context) => ({ status: "done", edits: [{ kind: "doubt", facts: factsOf(context) }] }),
};

export const RIVAL_REMEDIES: readonly MetaAction[] = [
  allowing("allow-for-chance", "chance"),
  allowing("doubt-readings", "wrong-reading"),
  allowing("correct-belief", "unseen"),
  allowing("learn-event", "outside"),
  { name: "allow-for-noise", run: () => ({ status: "done", edits: [{ kind: "noise" }] }) },
  revising("learn-odds"),
  revising("learn-duration"),
  cancelStep,
  { name: "wait-and-see", run: () => ({ status: "done" }) },
  keepAway,
  withholdJudgement,
];
