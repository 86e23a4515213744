import type { MetaAction } from "../meta-action.js";
import { probeFor } from "./probes.js";

/** Sends the agent to try a repaired operator where its new rules say nothing. Any surprise there starts a new repair. */
export const testRepair: MetaAction = {
  name: "test-repair",
  async run(context, [name]) {
    for (const doubt of context.learner.gaps(name)) {
      const probe = await probeFor(context, doubt);
      if (probe) return { status: "done", edits: [probe] };
    }
    return { status: "done" };
  },
};
