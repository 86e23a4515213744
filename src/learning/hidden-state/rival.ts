import { untyped } from "../../pddl/formulas.js";
import type { Formula, Operator } from "../../pddl/syntax.js";
import type { Occurrence } from "../evidence/experience.js";
import type { InventedRule, Invention } from "../invention/invention.js";
import type { Role } from "../invention/roles.js";
import type { InventionGrounds } from "./grounds.js";
import { MemoryRun } from "./memory-run.js";

export const SHADOW = "midca-rival";

/** A step of an operator that tells a rival from the model, wherever a condition holds. */
interface RivalTest {
  readonly operator: Operator;
  readonly condition: Formula;
}

/** Other hidden state than the model's, which fits the same steps. Its `shadow` is planned with, to reach one that it would not. */
export interface InventionRival {
  readonly purpose: string;
  /** A `variant` of an invention, a `further` one, or one that would account for an operator that has `never` worked. */
  readonly kind: "variant" | "further" | "never";
  readonly shadow: Invention;
  readonly tests: readonly RivalTest[];
  /** Whether a step has told against it, given what it says before that step. */
  tells(entry: Occurrence, recalled: MemoryRun): boolean;
}

export function shadowOf(arity: number, effects: readonly InventedRule[], counted?: Invention["counted"]): Invention {
  const parameters = untyped(Array.from({ length: arity }, (_, i) => `?x${i}`));
  return { name: SHADOW, parameters, effects, needs: [], startsFalse: true, counted };
}

export const argsOf = ({ parameters }: Operator, terms: Role["terms"]): string[] =>
  terms.map((i) => parameters[Number(i)].name);

/** What a rival's shadow comes to at the end of an episode, or nothing if a step of it has told against the rival. */
export function recalledIn(
  episode: readonly Occurrence[],
  rival: InventionRival,
  { tracker, model }: InventionGrounds,
): MemoryRun | undefined {
  const recalled = new MemoryRun(rival.shadow);
  for (const entry of episode) {
    if (rival.tells(entry, recalled)) return undefined;
    if (entry.after && !tracker.hasSlipped(entry, model)) recalled.take(entry.step);
  }
  return recalled;
}
