import type { MetaAction } from "../meta-action.js";

export const inventState: MetaAction = {
  name: "invent-state",
  run: () => ({ status: "done", edits: [{ kind: "inventions" }] }),
};
