import type { MetaAction } from "../meta-action.js";

/** One chance failure looks just like a missing precondition, so a step is tried again before it is learned from. */
export const gatherEvidence: MetaAction = {
  name: "gather-evidence",
  async *run(context) {
    const { learner } = context;
    const step = learner.latest()?.step.text;
    for (let latest = learner.latest(); step && latest?.step.text === step; latest = learner.latest()) {
      if (!latest.failed)
        return { status: "moot", reason: `${step} worked when tried again, so its failure was chance` };
      if (latest.confirmed) return { status: "done" };
      yield [{ kind: "probe", steps: [step], purpose: "to see whether its failure was chance" }];
      do yield [];
      while (context.phase !== "interpret");
    }
    return { status: "failed", reason: "the step could not be tried again" };
  },
};
