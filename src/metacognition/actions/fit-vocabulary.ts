import type { MetaAction } from "../meta-action.js";

/** Puts the model into the words that the world has used. */
export const fitVocabulary: MetaAction = {
  name: "fit-vocabulary",
  run: () => ({ status: "done", edits: [{ kind: "vocabulary" }] }),
};
