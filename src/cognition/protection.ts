import { isBeyond } from "../logic/irreversible.js";
import type { Mind } from "./mind.js";

/** Whether no action of the agent's could make a goal true. */
export function isIrreversible(mind: Mind, goal: string): boolean {
  return isBeyond(mind.own, mind.lexicon.formula(goal), () => mind.dynamics.scene(mind.state.world));
}

/** The goals that hold and that no action can restore. */
export function protectedGoals(mind: Mind): string[] {
  return mind.state.agenda
    .filter(({ status, formula }) => status === "achieved" && isIrreversible(mind, formula))
    .map(({ formula }) => formula);
}
