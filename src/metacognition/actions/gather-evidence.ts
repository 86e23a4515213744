import { hadNoEffect } from "../../learning/repair/evidence.js";
import type { MetaAction } from "../meta-action.js";

/** One chance failure looks just like a missing precondition, so a step is tried again before it is learned from. */
export const gatherEvidence: MetaAction = {
  name: "gather-evidence",
  async *run(context) {
    const { episode } = context;
    const first = episode.experience;
    for (let latest = first; latest && latest.step === first?.step; latest = episode.experience) {
      if (latest.after && !hadNoEffect(latest))
        return { status: "moot", reason: `${latest.step} worked when tried again, so its failure was chance` };
      if (episode.faculties.knowledge.evidence.isConfirmed(latest)) return { status: "done" };
      yield [{ kind: "probe", steps: [latest.step], purpose: "to see whether its failure was chance" }];
      do yield [];
      while (context.phase !== "interpret");
    }
    return { status: "failed", reason: "the step could not be tried again" };
  },
};
