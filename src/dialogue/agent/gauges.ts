import type { Mind } from "../../cognition/mind.js";
import { fluentText } from "../../logic/valuation.js";
import { printExpression } from "../../pddl/expressions.js";
import { fluentsComparedIn, isVariable } from "../../pddl/formulas.js";
import { listOf } from "../../support/prose.js";
import { mentions } from "../../trace/filter.js";
import { changingValues } from "../../trace/value-changes.js";
import { tellValue } from "../../trace/value-sentences.js";

const MAX_TOLD = 20;

/** The first few values that change, by the text of their fluents. */
export function gaugesOf({ model, state }: Mind): Record<string, number> {
  const readings = changingValues(model, state.world).slice(0, MAX_TOLD);
  return Object.fromEntries(readings.map((each) => [fluentText(each), each.value]));
}

/** The values of the fluents that have all of these words; with no words, those that change. */
export function tellValues({ model, state: { world } }: Mind, words: readonly string[]): string {
  const told = (words.length === 0 ? changingValues(model, world) : world.valuation.readings())
    .filter((each) => words.every((word) => mentions(fluentText(each), word)))
    .map((each) => tellValue(fluentText(each), each.value));
  if (told.length > 0) return `${listOf(told, MAX_TOLD)}.`;
  return words.length > 0 ? `I know no value for (${words.join(" ")}).` : "I have no values that change.";
}

/** That a goal holds, with the values that it compares. */
export function tellHolding({ lexicon, state }: Mind, goal: string): string {
  const fluents = fluentsComparedIn(lexicon.formula(goal)).filter(({ args }) => !args.some(isVariable));
  const values = [...new Set(fluents.map(printExpression))].map((each) => tellValue(each, state.world.value(each)));
  return `${goal} holds${values.length > 0 ? `: ${listOf(values)}` : ""}.`;
}
