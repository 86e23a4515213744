// Shortens a plan by large neighbourhood search: take some of it out, plan the rest again, and go on from it if it is about as good.

import { maxBy, sum } from "../../../support/collections.js";
import { Random } from "../../../support/random.js";
import type { Taste } from "./relaxed-schedule.js";
import type { Sequence } from "./sequence.js";
import type { SequenceSearch } from "./sequence-search.js";

/** The most by which a plan to go on from may be worse than the last, as a share. */
const TEMPERATURE = 0.03;
/** A plan is pruned only if it is within this share of the one that it came from, since pruning is slow. */
const WORTH_PRUNING = 0.15;
const EVALUATIONS = { least: 30, perStep: 3 };
const LONGEST_STRIDE = 12;

/** Gives a new taste at each call. @param usual About how long a step takes. */
export function tastes(activities: number, random: Random): (usual: number) => Taste {
  const factors = new Float64Array(activities);
  const noises = Float64Array.from({ length: 2 * activities }, () => random.float());
  return (usual) => {
    const [noise, from] = [random.float(), random.int(activities + 1)];
    for (let i = 0; i < activities; i++) factors[i] = 1 + noise * noises[from + i];
    return { thrift: 2 * random.float() ** 2, overhead: usual * random.float() ** 2, factors };
  };
}

/** The steps that still apply, in order. */
export function sequenceOf(root: Sequence, steps: readonly number[]): Sequence {
  const sequence = root.copy();
  for (const activity of steps) sequence.take(activity);
  return sequence;
}

/** Drops each step that the plan can do without, and with it those that needed it. */
export function* pruned(root: Sequence, plan: Sequence): Generator<void, Sequence> {
  let best = plan;
  for (const prefix = root.copy(); prefix.steps.length < best.steps.length; ) {
    const at = prefix.steps.length;
    const shorter = sequenceOf(prefix, best.steps.slice(at + 1));
    if (shorter.isSolution && shorter.measure <= best.measure) best = shorter;
    else prefix.take(best.steps[at]);
    yield;
  }
  return best;
}

/** The steps that are kept: those before some time, those that do not name some object, or all but a few. */
function remnantOf({ steps, starts, durations, makespan, timed }: Sequence, random: Random): number[] {
  const order = [...steps.keys()];
  const argsAt = (i: number): readonly string[] => timed.ground.activities[steps[i]].step.args;
  const last = maxBy(order, (i) => starts[i] + durations[i]) ?? 0;
  const [cut, chosen] = [makespan * random.float(), random.float() < 1 / 2 ? last : random.int(steps.length)];
  const object = argsAt(chosen).length > 0 ? random.pick(argsAt(chosen)) : "";
  const isKept = random.pick<(i: number) => boolean>([
    (i) => starts[i] < cut,
    (i) => !argsAt(i).includes(object),
    (i) => !argsAt(i).includes(object) || starts[i] < cut,
    (i) => i !== chosen && random.int(steps.length) > 1,
  ]);
  return order.filter(isKept).map((i) => steps[i]);
}

/** Goes on for ever, and reports each plan that it goes on from. */
export function* improve(
  root: Sequence,
  first: Sequence,
  search: SequenceSearch,
  report: (plan: Sequence) => void,
): Generator<void> {
  const random = new Random("makespan");
  const { activities, measure } = root.timed.ground;
  const [usual, nextTaste] = [sum(first.durations) / first.steps.length, tastes(activities.length, random)];
  for (let current = first; current.steps.length > 0; ) {
    const within = (share: number): number => current.measure + share * Math.abs(current.measure);
    const remnant = sequenceOf(root, remnantOf(current, random));
    const found = yield* search.complete(remnant, {
      taste: nextTaste(usual),
      evaluations: EVALUATIONS.least + EVALUATIONS.perStep * (current.steps.length - remnant.steps.length),
      latest: measure === undefined ? within(1) : Number.POSITIVE_INFINITY,
      stride: 1 + random.int(LONGEST_STRIDE),
    });
    yield;
    if (!found || found.measure > within(WORTH_PRUNING)) continue;
    const plan = yield* pruned(root, found);
    if (plan.measure > within(TEMPERATURE * random.float() ** 2)) continue;
    current = plan;
    report(plan);
  }
}
