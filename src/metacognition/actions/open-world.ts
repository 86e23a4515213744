import type { MetaAction } from "../meta-action.js";

export const reviseRules: MetaAction = {
  name: "revise-rules",
  run: () => ({ status: "done", edits: [{ kind: "open-model" }] }),
};

/** Lasts as long as the life, since any step may bring something new into sight. */
export const tryNewThings: MetaAction = {
  name: "try-new-things",
  async *run(context) {
    for (;;) {
      const probe = context.phase === "evaluate" ? context.learner.openExperiment() : undefined;
      yield probe ? [probe] : [];
    }
  },
};
