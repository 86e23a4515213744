import { predicts } from "../../learning/repair/repair.js";
import type { MetaAction } from "../meta-action.js";

/** A repaired operator may get this share of its history wrong, as noise. */
const TOLERANCE = 0.1;

/** Replays the operator's history through the repaired model. */
export const verifyRepair: MetaAction = {
  name: "verify-repair",
  run({ episode }, [name]) {
    const { evidence, horizons, model } = episode.faculties.knowledge;
    const since = Math.max(0, ...Object.values(horizons.get(name) ?? {}));
    const history = evidence.of(name).filter((each) => each.time >= since && evidence.isConfirmed(each));
    const wrong = history.filter((each) => !predicts(model, each)).length;
    if (wrong <= TOLERANCE * history.length) return { status: "done" };
    return { status: "failed", reason: `the repaired ${name} still gets ${wrong} of ${history.length} steps wrong` };
  },
};
