import type { MetaAction } from "../meta-action.js";

/** A repaired operator may get this share of its history wrong, as noise. */
const TOLERANCE = 0.1;

/** Replays the operator's history through the repaired model. */
export const verifyRepair: MetaAction = {
  name: "verify-repair",
  run({ learner }, [name]) {
    const { steps, wrong } = learner.check(name);
    if (wrong <= TOLERANCE * steps) return { status: "done" };
    return { status: "failed", reason: `the repaired ${name} still gets ${wrong} of ${steps} steps wrong` };
  },
};
