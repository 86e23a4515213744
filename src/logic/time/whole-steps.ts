import { possibleClauses } from "../../pddl/chance.js";
import { comparisonsIn, conjuncts, literalsIn, namesOf } from "../../pddl/formulas.js";
import { isAction, snapsOf } from "../../pddl/snaps.js";
import type { Operator } from "../../pddl/syntax.js";
import { and, type Domain } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import { Dynamics } from "../dynamics.js";
import type { Changes, State } from "../state.js";
import type { Step } from "../step.js";
import {
  durationIn,
  hasDuration,
  isFeasible,
  readsDuration,
  usualDuration,
  withDuration,
  withoutDuration,
} from "./durations.js";
import { snapOf } from "./happenings.js";

/** A start that also needs the later conditions which it cannot change itself. It `isWhole` if those are all. */
function shortcutOf(start: Operator, domain: Domain): { operator: Operator; isWhole: boolean } {
  const snaps = snapsOf(domain, start.name);
  if (!snaps) return { operator: start, isWhole: true };
  const changed = [...possibleClauses(start).map(({ atom }) => atom.predicate), ...namesOf(domain.axioms)];
  const later = snaps.slice(1).flatMap(({ precondition }) => conjuncts(precondition));
  const settled = later.filter(
    (part) =>
      comparisonsIn(part).length === 0 && literalsIn(part).every(({ atom }) => !changed.includes(atom.predicate)),
  );
  const operator = { ...start, precondition: and([...conjuncts(start.precondition), ...settled]), effect: and([]) };
  return { operator, isWhole: settled.length === later.length };
}

/** The transition function in which a durative step runs from its start to its end, with nothing in between. */
export class WholeSteps extends Dynamics {
  readonly #shortcuts = new Map<Operator, ReturnType<typeof shortcutOf>>();

  override next(state: State, step: Step): State | undefined {
    if (!this.operator(step.operator)?.duration)
      return isAction({ name: step.operator }) ? super.next(state, step) : undefined;
    const before = this.admits(state, step) ? timed(this, state, step) : undefined;
    const started = before && super.next(before, step);
    const ended =
      started && this.admits(started, snapOf(step, "over all")) && super.next(started, snapOf(step, "at end"));
    return ended ? withoutDuration(ended) : undefined;
  }

  override force(state: State, step: Step): State {
    if (!isAction({ name: step.operator })) return state;
    const after = (from: State, snap: Step): State =>
      from.after(super.changesOf(from, snap) ?? { adds: [], deletes: [] });
    if (!this.operator(step.operator)?.duration) return after(state, step);
    return withoutDuration(after(after(timed(this, state, step) ?? state, step), snapOf(step, "at end")));
  }

  override changesOf(state: State, step: Step): Changes {
    const next = this.force(state, step);
    const flipped = state.differences(next);
    const updates = next.valuation
      .minus(state.valuation)
      .map(({ name, key, value }) => ({ name, key, operation: "assign" as const, amount: value }));
    return {
      adds: flipped.filter((fact) => next.has(fact)),
      deletes: flipped.filter((fact) => !next.has(fact)),
      ...(updates.length > 0 && { updates }),
    };
  }

  override applicable(state: State, among: readonly Operator[] = this.domain.operators, limit?: number): Step[] {
    return among.filter(isAction).flatMap((start) => {
      const { operator, isWhole } = obtain(this.#shortcuts, start, () => shortcutOf(start, this.domain));
      const isTimed = ({ args }: Step): boolean => hasDuration(start, this.scene(state), args);
      return super
        .applicable(state, [operator], limit)
        .filter((step) => (isWhole ? isTimed(step) : this.next(state, step)));
    });
  }
}

/** How long the model says that a step takes from a state. Undefined if no duration will do. */
export function expectedDuration(dynamics: Dynamics, state: State, { operator: name, args }: Step): number | undefined {
  const operator = dynamics.operator(name);
  const range = operator?.duration && durationIn(operator, dynamics.scene(state), args);
  return range && isFeasible(range) ? usualDuration(range) : undefined;
}

/** The state as a step that starts in it reads it. */
function timed(dynamics: Dynamics, state: State, step: Step): State | undefined {
  const duration = expectedDuration(dynamics, state, step);
  if (duration === undefined) return undefined;
  return snapsOf(dynamics.domain, step.operator)?.some(readsDuration) ? withDuration(state, duration) : state;
}
