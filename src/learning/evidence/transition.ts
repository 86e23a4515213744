import type { Sight } from "../../logic/coverage.js";
import { State, textOf, VALUES } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { withDuration } from "../../logic/time/durations.js";
import type { Universe } from "../../logic/universe.js";
import { printExpression, TOTAL_COST } from "../../pddl/expressions.js";
import type { Atom } from "../../pddl/syntax.js";

/** One step in one state, and what came of it. */
export interface Transition {
  readonly step: Step;
  readonly universe: Universe;
  readonly before: State;
  /** Absent if the step was refused, or was not tried. */
  readonly after?: State;
  /** Present if it was not tried: whether the world listed it among the steps that it would take. */
  readonly listed?: boolean;
  /** Atoms that others may have changed meanwhile, and which so say nothing about the step. */
  readonly ignored?: readonly string[];
  /** The facts that were in sight afterwards, if not all. The rest of `after` is only belief. */
  readonly sight?: Sight;
  /** What some fluents read just before and after it, where the states do not say: noisy ones, and the total cost. */
  readonly readings?: Readonly<Record<string, readonly [before: number, after: number]>>;
  /** The values that it may read and that no state has: those that costs are written in, or its own duration. */
  readonly tariff?: State;
  /** What the world gave for it, if it gives rewards. */
  readonly reward?: number;
  /** Present if the world ended the episode with it, and the goal was not met. */
  readonly isLost?: true;
}

export interface Timing {
  readonly elapsed: number;
  readonly isCut: boolean;
}

/** A transition as the agent met it. */
export interface Observed extends Transition {
  /** Whether the model of the time got it wrong, and the facts that did not end as that model had them. */
  readonly surprising: boolean;
  readonly unexpected?: readonly string[];
  /** For the start of a durative step: how long that ran, and whether it had then still not ended. */
  readonly timing?: Timing;
  /** The trace event that saw it, in the run that did. */
  readonly event?: number;
}

/** Stands for a cycle in which the agent did nothing. */
export const WAIT: Step = { operator: "", args: [], text: "a wait" };

export function hadNoEffect({ before, after }: Transition): boolean {
  return after?.equals(before) ?? false;
}

/** Whether the world took the step, or said that it would. */
export function isPossible({ after, listed }: Transition): boolean {
  return after !== undefined || listed === true;
}

/** Whether what became of an atom says anything about the step. */
export function tellsOf({ ignored, sight }: Transition, fact: Pick<Atom, "predicate" | "args">): boolean {
  return (!sight || sight.covers(fact)) && !ignored?.includes(textOf(fact.predicate, fact.args));
}

/** Whether a fact is about a step's own objects alone. */
export function isOwnTo({ args }: Step, fact: Pick<Atom, "args">): boolean {
  return fact.args.every((object) => args.includes(object));
}

/** What each atom was seen to be after a step. */
export function truthAfter(transition: Transition): (fact: Atom) => boolean | undefined {
  return (fact) => {
    // A value is asked about as its function, its arguments and the number.
    const subject = fact.predicate === VALUES ? { predicate: fact.args[0], args: fact.args.slice(1, -1) } : fact;
    return tellsOf(transition, subject) ? transition.after?.has(fact) : undefined;
  };
}

/** The kind of a change, such as `-open`, or `=fuel` for a value. */
export function kindOfChange(name: string, to: boolean | "value"): string {
  return `${to === "value" ? "=" : to ? "+" : "-"}${name}`;
}

/** How `readings` names the total cost. */
export const COST_TEXT = printExpression(TOTAL_COST);

export function tariffFor(duration: number): State {
  return withDuration(State.of([]), duration);
}

export function withTariff(state: State, tariff: State | undefined): State {
  return tariff ? state.valued(tariff.valuation.with(state.valuation.readings())) : state;
}

/** Whether all that was seen after a step is as in this state. */
export function endedIn(within: Transition, state: State): boolean {
  return !state.differences(within.after ?? within.before).some((fact) => tellsOf(within, fact));
}
