import { withTotalCost } from "../../logic/cost.js";
import { Dynamics } from "../../logic/dynamics.js";
import { closestOutcome } from "../../logic/prospect.js";
import type { Atom, Domain } from "../../pddl/syntax.js";
import type { Evidence } from "./evidence.js";
import type { Experience } from "./experience.js";
import { type MissedShift, missedShifts, type Noise, shiftedBy } from "./shifts.js";
import { COST_TEXT, isPossible, type Transition, tellsOf, truthAfter, withTariff } from "./transition.js";

/** What a model gets wrong about the state after a step that was taken. */
export interface StateErrors {
  readonly facts: readonly Atom[];
  readonly shifts: readonly MissedShift[];
}

/** Where what was seen differs from the closest outcome that a model has for the step. Noise is allowed for. */
export function errorsOf(domain: Domain, transition: Transition, noise: Noise = {}): StateErrors {
  const { universe, before, step, after, readings, tariff } = transition;
  if (!after) return { facts: [], shifts: [] };
  const dynamics = new Dynamics(domain, universe);
  const from = readings?.[COST_TEXT] ? withTotalCost(withTariff(before, tariff), {}) : withTariff(before, tariff);
  const prospect = dynamics.prospect(from, step);
  const changes = prospect
    ? closestOutcome(prospect, from, truthAfter(transition)).changes
    : dynamics.changesOf(from, step);
  return {
    facts: before
      .with(changes?.adds ?? [], changes?.deletes)
      .differences(after)
      .filter((fact) => tellsOf(transition, fact)),
    shifts: missedShifts(transition, changes?.updates ?? [], shiftedBy(transition), noise).filter(
      ({ size }) => size === 1,
    ),
  };
}

/** Whether a model gets one step right: that it is refused, or the state after it. */
export function predicts(domain: Domain, transition: Transition, noise: Noise = {}): boolean {
  const { universe, before, step, tariff } = transition;
  const isAllowed = new Dynamics(domain, universe).next(withTariff(before, tariff), step) !== undefined;
  if (isAllowed !== isPossible(transition)) return false;
  const { facts, shifts } = errorsOf(domain, transition, noise);
  return facts.length + shifts.length === 0;
}

/** An operator's different steps that were first taken after the last surprise that the model has learned from. It foresaw those. */
export function foreseenSteps(model: Domain, evidence: Evidence, operator: string, noise: Noise): Experience[] {
  const all = evidence.of(operator);
  const lessons = all.flatMap((each) => {
    const surprise = each.occurrences.findLast(({ surprising }) => surprising);
    return surprise && predicts(model, each, noise) ? surprise.time : [];
  });
  const since = lessons.reduce((last, time) => Math.max(last, time), -1);
  return all.filter(({ after, occurrences }) => after && occurrences[0].time > since);
}
