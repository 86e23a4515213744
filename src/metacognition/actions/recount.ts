import type { MetaAction } from "../meta-action.js";
import { revisionsOf } from "./revise-model.js";

/** Brings the odds and the outside events up to date, and withdraws what the evidence no longer bears out. */
export const recount: MetaAction = {
  name: "recount",
  async run(context) {
    const edits = await revisionsOf(
      context,
      ({ name, chance }) => chance !== undefined || context.learner.hasSurprised(name),
    );
    return { status: "done", edits: [...edits, { kind: "events" }] };
  },
};
