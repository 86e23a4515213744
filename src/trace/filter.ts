import { type Level, levelOf } from "./classify.js";
import type { Phase } from "./phases.js";
import type { TraceStep } from "./step.js";

/** Chooses steps of a trace. Each part that is given must match. */
export interface TraceFilter {
  readonly phase?: Phase;
  readonly level?: Level;
  /** Part of a goal's text: the steps that add it, commit to it, reject it or change its status. */
  readonly goal?: string;
  /** Part of an atom's or a fluent's text: the steps in which it changes, or is found against expectation. */
  readonly atom?: string;
  /** Within each episode. */
  readonly cycles?: { readonly from: number; readonly to: number };
  readonly problem?: string;
}

/** Whether PDDL text contains some whole words, in any case and spacing. So `b1` is not found in `(clear b10)`. */
export function mentions(text: string, words: string): boolean {
  const spaced = (each: string): string =>
    ` ${each
      .toLowerCase()
      .replace(/[()\s]+/g, " ")
      .trim()} `;
  return spaced(text).includes(spaced(words));
}

function atomsIn({ event, before, after }: TraceStep): string[] {
  const found = after.discrepancies === before.discrepancies ? [] : after.discrepancies;
  const changes = "world" in event && event.world ? [event.world, ...found] : found;
  return changes.flatMap(({ added, deleted }) => [...added, ...deleted]);
}

function goalsIn({ event, before, after }: TraceStep): string[] {
  if (event.type === "goal-rejected") return [event.goal, ...event.harms];
  if (event.type === "no-plan" || event.type === "diagnosis") return [...event.goals];
  if (event.type === "message") return [event.goal];
  if (event.type === "episode" || (before.agenda === after.agenda && before.goals === after.goals)) return [];
  const [earlier, later] = [before, after].map(
    ({ agenda }) => new Map(agenda.map(({ formula, status }) => [formula, status])),
  );
  const moved = [...earlier.keys(), ...later.keys()].filter((goal) => earlier.get(goal) !== later.get(goal));
  const committed = new Set(before.goals);
  return [...moved, ...after.goals.filter((goal) => !committed.has(goal) && later.get(goal) === "pending")];
}

/** Whether a step passes a filter. */
export function matchesFilter(step: TraceStep, { phase, level, goal, atom, cycles, problem }: TraceFilter): boolean {
  const { event } = step;
  return (
    (!phase ||
      (event.type === "mental" && event.phase === phase) ||
      ((event.type === "goal-rejected" || event.type === "no-plan") && phase === "plan")) &&
    (!level || levelOf(event) === level) &&
    (!cycles || (event.cycle >= cycles.from && event.cycle <= cycles.to)) &&
    (!problem || step.problem === problem.toLowerCase()) &&
    (!goal || goalsIn(step).some((each) => mentions(each, goal))) &&
    (!atom || atomsIn(step).some((each) => mentions(each, atom)))
  );
}
