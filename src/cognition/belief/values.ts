import { noiseOf } from "../../learning/evidence/shifts.js";
import { isUntracked } from "../../logic/fired-updates.js";
import type { State } from "../../logic/state.js";
import { argsOf, type Valuation, valueFact } from "../../logic/valuation.js";
import { rounded } from "../../pddl/expressions.js";
import { namesOf } from "../../pddl/formulas.js";
import { sum } from "../../support/collections.js";
import { toDigits } from "../../support/digits.js";
import type { LastAction } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";

/** How far a world's arithmetic may drift from ours over a long episode, for each unit of a value above 1. */
const DRIFT = 1e-11;

type Reported = Pick<LastAction, "step" | "ok" | "others">;

/** What the last step, and those of others, would have made of some values. */
function foreseer(mind: Mind, { step, ok, others }: Reported): (from: Valuation) => Valuation {
  const { dynamics, state, senses } = mind;
  const [seen] = senses.gauges.looks;
  const distanceTo = ({ valuation }: State): number =>
    sum(seen.minus(valuation).map(({ name, key, value }) => Math.abs(value - valuation.at(name, key)) || 0));
  return (from) => {
    const before = state.world.valued(from);
    const usual = step && ok !== false ? dynamics.force(before, mind.stepOf(step)) : before;
    const isTaken = ok ?? distanceTo(usual) <= distanceTo(before);
    return others.reduce((world, each) => dynamics.force(world, mind.stepOf(each)), isTaken ? usual : before).valuation;
  };
}

/** Some readings without the last digits by which a world's arithmetic differs from the agent's. */
function withoutDrift(read: Valuation, expected: Valuation): Valuation {
  return read.with(
    read.minus(expected).flatMap(({ name, key, value }) => {
      const isNear = (other: number): boolean => Math.abs(other - value) <= DRIFT * Math.max(1, Math.abs(value));
      const meant = [expected.at(name, key), rounded(value)].find(isNear);
      return meant === undefined ? [] : { name, key, value: meant };
    }),
  );
}

/** The values in a reply that the agent keeps track of. */
export function trackedIn({ valuation }: State, { state, model }: Mind): Valuation {
  return valuation.only((name) => namesOf(model.functions).includes(name) && !isUntracked(name, "", state.world));
}

/** Whether Act should wait for one more reply before a surprising value is believed. */
export function wantsAnotherReading(mind: Mind, last: Reported): boolean {
  const { senses, settings, self, working, knowledge, state } = mind;
  // In a team each wait is a turn.
  if (senses.gauges.looks.length === 0 || self || !settings.metacognition || working.done) return false;
  const expected = foreseer(mind, last)(state.world.valuation);
  return senses.gauges.wantsAnotherLook(expected, knowledge.noise, last.ok === false);
}

/** A belief with its values put right after the looks. It notes on the last action what was noisy, and which surprises are not that step's. */
export function withValuesRead(mind: Mind, last: LastAction, seen: State): State {
  const { senses, knowledge, state, store } = mind;
  const { gauges } = senses;
  gauges.readings = undefined;
  if (gauges.looks.length === 0) return seen;
  const foresee = foreseer(mind, last);
  const supposed = foresee(state.world.valuation);
  const belief = seen.valued(withoutDrift(seen.valuation, supposed));
  gauges.looks = gauges.looks.map((look) => withoutDrift(look, supposed));
  const unsteady = gauges.unsteady(knowledge.noise);
  const found = Object.entries(unsteady).map(([name, { deviation }]) => [name, deviation] as const);
  const noise = { ...knowledge.noise, ...Object.fromEntries(found) };
  if (gauges.looks.length === 1 && !senses.sight && senses.glances.length === 0 && Object.keys(noise).length === 0)
    return belief;

  const { values, expected } = gauges.believe(state.world.valuation, foresee, {
    noise,
    isRefused: last.ok === false,
    calibrate: (name, deviation) =>
      void (noiseOf(knowledge.noise, name) > 0 && knowledge.calibrate(name, { deviation, readings: 1 })),
  });
  const world = belief.valued(belief.valuation.with(values));
  // A value that was out of sight, or that rested on one noisy reading, was only supposed.
  const discovered = world.valuation
    .minus(supposed)
    .filter(
      ({ name, key, value }) =>
        value === expected.at(name, key) || senses.sight?.covers({ predicate: name, args: argsOf({ key }) }) === false,
    )
    .map(valueFact);
  if (discovered.length + found.length > 0)
    store.set("lastAction", {
      ...last,
      ...(discovered.length > 0 && { discovered: [...(last.discovered ?? []), ...discovered] }),
      ...(found.length > 0 && { unsteady }),
    });
  return world;
}

/** Allows from now on for the noise that the last looks have shown. */
export function allowForNoise({ knowledge, state, store }: Mind, cause: number): void {
  for (const [name, gauge] of Object.entries(state.lastAction?.unsteady ?? {})) {
    knowledge.calibrate(name, gauge);
    const text = `readings of ${name} vary by about ${toDigits(gauge.deviation, 2)} when nothing happens, so one that is near what was expected is no surprise`;
    store.commit({ type: "conclusion", cause: "wrong-reading", text }, [cause]);
  }
}
