import { atomOf, textOf } from "./state.js";

/** An operator applied to objects. `text` is how plans, worlds and traces write it: `(stack a b)`. */
export interface Step {
  readonly operator: string;
  readonly args: readonly string[];
  readonly text: string;
}

export function stepOf(operator: string, args: readonly string[]): Step {
  return { operator, args, text: textOf(operator, args) };
}

/** Reads a step's text, in any case and spacing. */
export function parseStep(text: string): Step {
  const { predicate, args } = atomOf(text);
  return stepOf(predicate, args);
}

export function textsOf(steps: readonly Step[]): string[] {
  return steps.map(({ text }) => text);
}
