import { bestExperiment, experimentHere } from "../../open-world/experiments.js";
import { TryNovelty } from "../../open-world/novelty.js";
import { PRIORITY } from "../../open-world/own-goals.js";
import type { Edit } from "../edits.js";
import type { Mind } from "../mind.js";
import { nextGoal } from "./pursuit.js";

/** An experiment goes before the goals if it takes no more steps than it is worth. The further off they are than this, the more it may take. */
const NEAR_GOAL = 30;

/** The next steps to take for the sake of learning, if now is the time for any. */
export function nextExperiment(mind: Mind): Extract<Edit, { kind: "probe" }> | undefined {
  const { life, knowledge, state } = mind;
  if (!life || life.running || mind.working.done) return undefined;
  const pressing = nextGoal(mind, life, PRIORITY.reward);
  if (pressing && pressing.goal.priority > PRIORITY.upkeep) return undefined;
  const [{ evidence }, { model }] = [knowledge.open, life.outlook];
  const grounds = { outlook: life.outlook, evidence, novelty: new TryNovelty(evidence, model, life.steps) };
  const here = experimentHere(grounds);
  if (here) return { kind: "probe", steps: here.leg.steps(), purpose: here.purpose };
  if (pressing || state.plan) return undefined;
  const best = bestExperiment(grounds, life.experiment);
  if (!best || best.price > Math.max(1, (nextGoal(mind, life)?.cost ?? Number.POSITIVE_INFINITY) / NEAR_GOAL))
    return undefined;
  life.experiment = best.purpose;
  return { kind: "probe", steps: best.leg.steps(), purpose: best.purpose };
}
