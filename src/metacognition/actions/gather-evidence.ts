import type { MetaAction } from "../meta-action.js";

/** One chance failure looks just like a missing precondition, so a refused step is tried again before it is believed. */
export const gatherEvidence: MetaAction = {
  name: "gather-evidence",
  async *run(context) {
    const { episode } = context;
    const first = episode.experience;
    for (let latest = first; latest && latest.step === first?.step; latest = episode.experience) {
      if (latest.after)
        return { status: "moot", reason: `${latest.step} worked when tried again, so the refusal was chance` };
      if (episode.faculties.knowledge.evidence.isConfirmed(latest)) return { status: "done" };
      yield [{ kind: "probe", steps: [latest.step], purpose: "to see whether the refusal was chance" }];
      do yield [];
      while (context.phase !== "interpret");
    }
    return { status: "failed", reason: "the step could not be tried again" };
  },
};
