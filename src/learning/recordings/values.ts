import { Dynamics } from "../../logic/dynamics.js";
import { firstValues } from "../../logic/start.js";
import { atomOf, readingsIn } from "../../logic/state.js";
import { argsOf, fluentText } from "../../logic/valuation.js";
import { rounded } from "../../pddl/expressions.js";
import { and, type Domain } from "../../pddl/syntax.js";
import { groupBy, maxBy, sum } from "../../support/collections.js";
import type { ReadingNoise } from "../../trace/mental-state.js";
import { resultOfUpdates, shiftOf } from "../evidence/shifts.js";
import type { Observed } from "../evidence/transition.js";
import { type Completed, type Recording, stepIn } from "./recording.js";

/** Noise is estimated from so many errors or more, of which at most this share may be exactly 0. */
const ERRORS = { fewest: 6, exact: 0.5 };
/** They must have a mean within so many standard errors of 0. */
const UNBIASED = 2.5;

/** The functions of which some recording gives a fluent more than one value. */
export function movingIn(recordings: readonly Recording[]): Set<string> {
  return new Set(
    recordings.flatMap(({ states }) => {
      const listed = groupBy(
        states.flatMap((state) => Object.entries(state?.values ?? {})),
        ([text]) => text,
      );
      return [...listed].flatMap(([text, own]) =>
        own.some(([, value]) => value !== own[0][1]) ? atomOf(text).predicate : [],
      );
    }),
  );
}

/** Puts the recorded values into a completed run. One that a state leaves out is what the model expects. */
export function withValues(
  dynamics: Dynamics,
  { states, steps, values }: Recording,
  run: readonly Completed[],
  moving: ReadonlySet<string>,
): Completed[] {
  let expected = firstValues({ values, goal: and([]) });
  return run.map((completed, time) => {
    const listed = states[time]?.values ?? {};
    const state = completed.state.valued(expected.with(readingsIn(listed)));
    const unread = time === 0 ? [] : state.valuation.readings(moving).filter((each) => !(fluentText(each) in listed));
    const step = steps[time];
    expected = (step && !step.isRefused ? dynamics.force(state, stepIn(step)) : state).valuation;
    return { ...completed, state, unread };
  });
}

/**
 * The noise in each function's readings. It shows as errors that scatter about 0 in the values that a step was to leave alone,
 * or in those that one operator was to change. A wrong amount would have made them lean one way.
 */
export function gaugesIn(domain: Domain, steps: readonly Observed[]): Map<string, ReadingNoise> {
  const errors = steps.flatMap((observed) => {
    const { universe, before, after, step } = observed;
    if (!after || after.valuation.isEmpty) return [];
    const fired = new Dynamics(domain, universe).changesOf(before, step)?.updates ?? [];
    return after.valuation.readings().flatMap(({ name, key }) => {
      const shift = shiftOf(observed, name, key);
      const roles = argsOf({ key }).map((object) => step.args.indexOf(object));
      const group = roles.includes(-1) ? "" : `${step.operator} ${roles}`;
      return shift ? { name, group, error: rounded(shift.to - resultOfUpdates(fired, shift)) } : [];
    });
  });
  const gauges = [...groupBy(errors, ({ name }) => name)].flatMap(([name, own]) => {
    if (own.filter(({ error }) => error === 0).length > ERRORS.exact * own.length) return [];
    const scatters = [...groupBy(own, ({ group }) => group).values()].flatMap((group) => {
      const { length } = group;
      const mean = sum(group.map(({ error }) => error)) / length;
      const spread = Math.sqrt(sum(group.map(({ error }) => (error - mean) ** 2)) / (length - 1));
      const isNoise =
        length >= ERRORS.fewest && spread > 0 && Math.abs(mean) <= (UNBIASED * spread) / Math.sqrt(length);
      // An error is the difference of two readings.
      return isNoise ? { deviation: spread / Math.SQRT2, readings: length } : [];
    });
    // Errors may also scatter for being wrong, but never less than the noise does.
    const tightest = maxBy(scatters, ({ deviation, readings }) => -deviation * (1 + UNBIASED / Math.sqrt(readings)));
    return tightest ? [[name, tightest] as const] : [];
  });
  return new Map(gauges);
}
