import type { World } from "../../worlds/world.js";
import type { BuiltInAction } from "../mind.js";
import { actIn } from "./acting.js";
import { detectDiscrepancies, explain, perceive, recordExperience } from "./interpretation.js";
import type { Life } from "./life.js";
import { evaluate, insertGoals, intend, plan } from "./pursuit.js";

/** The mental actions of an agent in an open world. */
export function openActionsIn(world: World): BuiltInAction[] {
  return [
    perceive,
    detectDiscrepancies,
    explain,
    insertGoals,
    evaluate,
    intend,
    plan,
    actIn(world),
    recordExperience,
  ].map((action) => ({ ...action, run: (mind) => action.run(mind, mind.life as Life) }));
}
