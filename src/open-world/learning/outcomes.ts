// Sorts a step's tries by what it did in them.

import { groupBy, isSameList, maxBy, sum } from "../../support/collections.js";
import { cellChangeIn, cellKey, LASTS, type LocalTransition, shiftKey } from "../local-transition.js";
import type { OpenModel, StepRule } from "../open-model.js";
import type { BackgroundChanges } from "./background.js";

export type Effects = Pick<StepRule, "shifts" | "adds" | "deletes" | "cell" | "duration">;

/** One thing that a step may do, and the tries in which it did. */
interface StepOutcome {
  readonly effects: Effects;
  readonly changes: readonly string[];
  readonly tries: readonly LocalTransition[];
  /** The few tries that had only a part of it, or another change of the cell. Something else was at work in those, so they count neither way. */
  readonly spoilt: readonly LocalTransition[];
}

/** A part of an outcome is no outcome of its own if it is so many times rarer. */
const RARER = 3;

type Tops = OpenModel["tops"];

/** The changes that a try could not have shown: a value at its top cannot rise, and a fact that holds cannot come true. */
export function hiddenIn(
  { shifts, adds, deletes, cell }: Effects,
  { before, ...rest }: LocalTransition,
  tops: Tops,
): string[] {
  return [
    ...Object.keys(shifts).flatMap((name) =>
      shifts[name] > 0 && before.values[name] === tops.get(name) ? shiftKey(name, 1) : [],
    ),
    ...(cell?.kind === "gone" && rest.cell === "unclear" ? [cellKey(cell)] : []),
    ...adds.filter((fact) => before.facts.includes(fact)),
    ...deletes.flatMap((fact) => (before.facts.includes(fact) ? [] : `(not ${fact})`)),
  ];
}

/** The commonest amount among the tries that the top did not cut short. A step that runs for a while is taken at its best. */
function amountIn(name: string, tries: readonly LocalTransition[], tops: Tops): number {
  const whole = tries.filter(
    ({ before, shifts, lasted }) =>
      !lasted && (shifts[name] < 0 || before.values[name] + shifts[name] !== tops.get(name)),
  );
  const amounts = (whole.length > 0 ? whole : tries).map(({ shifts }) => shifts[name]);
  if (whole.length === 0) return maxBy(amounts, Math.abs) as number;
  return (maxBy(groupBy(amounts, (each) => each).values(), ({ length }) => length) as number[])[0];
}

function effectsOf(changes: readonly string[], tries: readonly LocalTransition[], tops: Tops): Effects {
  const shifts: Record<string, number> = {};
  for (const name of new Set(tries.flatMap((each) => Object.keys(each.shifts)).sort())) {
    const own = tries.filter((each) => name in each.shifts && changes.includes(shiftKey(name, each.shifts[name])));
    if (own.length > 0) shifts[name] = amountIn(name, own, tops);
  }
  const facts = (field: "added" | "deleted", key: (fact: string) => string): string[] =>
    [...new Set(tries.flatMap((each) => each[field]))].filter((fact) => changes.includes(key(fact))).sort();
  return {
    shifts,
    adds: facts("added", (fact) => fact),
    deletes: facts("deleted", (fact) => `(not ${fact})`),
    cell: tries.map(cellChangeIn).find((cell) => cell && changes.includes(cellKey(cell))),
    duration: changes.includes(LASTS)
      ? Math.round(sum(tries.map(({ lasted = 1 }) => lasted)) / tries.length)
      : undefined,
  };
}

/** A step that was cut short may lack any effect but its running. */
function isPartOf(
  outcome: Omit<StepOutcome, "spoilt">,
  changes: readonly string[],
  transition: LocalTransition,
  tops: Tops,
): boolean {
  if (!changes.every((change) => outcome.changes.includes(change))) return false;
  const hidden = hiddenIn(outcome.effects, transition, tops);
  return (
    transition.lasted !== undefined || outcome.changes.every((each) => changes.includes(each) || hidden.includes(each))
  );
}

function haveSameShifts({ shifts }: Effects, other: Effects): boolean {
  const [own, others] = [shifts, other.shifts].map((each) =>
    Object.keys(each).map((name) => shiftKey(name, each[name])),
  );
  return own.length > 0 && isSameList(own, others);
}

/** The fullest tries found the outcomes. Another joins one if all that it lacks is what it could not have shown. */
export function outcomesIn(
  tries: readonly LocalTransition[],
  background: BackgroundChanges,
  tops: Tops,
): StepOutcome[] {
  const eventful = tries
    .map((transition) => ({ transition, changes: background.ownChangesIn(transition) }))
    .filter(({ changes }) => changes.length > 0)
    .sort((a, b) => b.changes.length - a.changes.length);
  const outcomes: (Omit<StepOutcome, "spoilt"> & { tries: LocalTransition[] })[] = [];
  for (const { transition, changes } of eventful) {
    const fitting = outcomes.filter((each) => isPartOf(each, changes, transition, tops));
    const home = fitting.find(({ tries: [first] }) => first.before.facing === transition.before.facing) ?? fitting[0];
    if (home) home.tries.push(transition);
    else outcomes.push({ changes, effects: effectsOf(changes, [transition], tops), tries: [transition] });
  }
  const isSpoilt = (part: (typeof outcomes)[number], whole: (typeof outcomes)[number]): boolean =>
    part.tries.length * RARER <= whole.tries.length &&
    (part.changes.every((change) => whole.changes.includes(change)) || haveSameShifts(part.effects, whole.effects)) &&
    part.tries.every(({ before }) => whole.tries.some((each) => each.before.facing === before.facing));
  return outcomes
    .filter((part) => !outcomes.some((whole) => isSpoilt(part, whole)))
    .map((each) => ({
      ...each,
      effects: effectsOf(each.changes, each.tries, tops),
      spoilt: outcomes.flatMap((part) => (isSpoilt(part, each) ? part.tries : [])),
    }));
}
