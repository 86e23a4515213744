import type { MetaAction } from "../meta-action.js";

export const reviseMethods: MetaAction = {
  name: "revise-methods",
  run: () => ({ status: "done", edits: [{ kind: "task-methods" }] }),
};
