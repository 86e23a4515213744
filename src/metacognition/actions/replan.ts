import type { MetaAction } from "../meta-action.js";

/** Puts the goals that were set aside before the planner again. */
export const replan: MetaAction = {
  name: "replan",
  run: () => ({ status: "done", edits: [{ kind: "reconsider" }] }),
};
