// Compares what came of a request with what the model foresees.

import { hiddenIn } from "./learning/outcomes.js";
import { causeKey, causesIn } from "./learning/processes.js";
import {
  asTried,
  cellChangeIn,
  cellKey,
  changesIn,
  type LocalTransition,
  placed,
  shiftKey,
} from "./local-transition.js";
import { chanceOf, type OpenModel, type Process, ruleFor, type StepRule } from "./open-model.js";

/** How a transition differs from what the model says of its step. */
export interface LocalSurprise {
  /** Present if the step should have worked and did not, or the other way round. */
  readonly mismatch?: "refusal" | "acceptance";
  /** Each value that is not as the step would leave it, with the one expected and the process that accounts for that. */
  readonly values: readonly { readonly name: string; readonly expected: number; readonly process?: Process }[];
  /** The facts that came or went unforeseen. */
  readonly added: readonly string[];
  readonly deleted: readonly string[];
}

function processBehind(
  model: OpenModel,
  transition: LocalTransition,
  name: string,
  amount: number,
): Process | undefined {
  const causes = causesIn(transition, Object.keys(transition.before.values)).map(causeKey);
  return model.processes.find(
    (each) => each.value === name && each.amount * amount > 0 && (!each.cause || causes.includes(causeKey(each.cause))),
  );
}

function changesOf({ shifts, cell, adds, deletes }: StepRule): string[] {
  return [
    ...Object.keys(shifts).map((name) => shiftKey(name, shifts[name])),
    ...(cell ? [cellKey(cell)] : []),
    ...adds,
    ...deletes.map((fact) => `(not ${fact})`),
  ];
}

function mismatchOfMove(
  { moves, terrain }: OpenModel,
  { step, motion, hasEnded }: LocalTransition,
): LocalSurprise["mismatch"] {
  if (!motion) return undefined;
  const how = terrain.get(motion.toward);
  if (moves.get(step as string) !== motion.direction || (motion.hasEntered && how !== (hasEnded ? how : "open")))
    return "acceptance";
  return how === undefined || motion.hasEntered === (how === "blocked")
    ? motion.hasEntered
      ? "acceptance"
      : "refusal"
    : undefined;
}

export function surpriseIn(model: OpenModel, transition: LocalTransition): LocalSurprise {
  const { before, shifts, during, lasted } = transition;
  const tried = asTried(transition);
  const rule = during ? undefined : ruleFor(model, tried.step, tried.before);
  const [seen, foreseen] = [changesIn(transition), rule ? changesOf(rule) : []];
  const hasWorked =
    rule !== undefined && (rule.duration ? lasted !== undefined : foreseen.some((each) => seen.includes(each)));
  const isMissed =
    rule &&
    !hasWorked &&
    chanceOf(rule) === 1 &&
    hiddenIn(rule, transition, model.tops).length < Math.max(1, foreseen.length);
  const cell = cellChangeIn(transition);
  const isNew =
    (lasted && !hasWorked) ||
    (cell &&
      !during &&
      !foreseen.includes(cellKey(cell)) &&
      !model.background.has(placed(cellKey(cell), before.facing)));
  const own = hasWorked ? rule.shifts : {};
  const values = (lasted ? [] : [...new Set([...Object.keys(shifts), ...Object.keys(own)])]).flatMap((name) => {
    const found = before.values[name] + (shifts[name] ?? 0);
    const whole = before.values[name] + (own[name] ?? 0);
    const expected = Math.min(whole, Math.max(found, model.tops.get(name) ?? whole));
    return found === expected
      ? []
      : { name, expected, process: processBehind(model, transition, name, found - expected) };
  });
  // What a running step has done is judged when it is over.
  const isForeseen = (fact: string, facts: readonly string[] = []): boolean =>
    during !== undefined || facts.includes(fact);
  return {
    mismatch: mismatchOfMove(model, transition) ?? (isMissed ? "refusal" : isNew ? "acceptance" : undefined),
    values,
    added: transition.added.filter((fact) => !isForeseen(fact, rule?.adds) && !model.background.has(fact)),
    deleted: transition.deleted.filter(
      (fact) => !isForeseen(fact, rule?.deletes) && !model.background.has(`(not ${fact})`),
    ),
  };
}
