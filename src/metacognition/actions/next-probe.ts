import type { Doubt } from "../../learning/repair/doubts.js";
import type { Formula } from "../../pddl/syntax.js";
import { groupBy, maxBy } from "../../support/collections.js";
import type { MetaContext } from "../meta-action.js";
import { isSafe, journeyTo, MAX_CANDIDATES, type Probe, probeAfter } from "./probes.js";

/** Doubts up to this rank are worth a journey before any lesser one is tested on the spot. */
const PRESSING = 3;
const TRIES_PER_DOUBT = 2;
const WALK_STEPS = 45;
const WALK_STEPS_PER_OPERATOR = 15;

function timesOf(context: MetaContext, key: string): number {
  return Number(context.recall(key) ?? 0);
}

/** Counts once more, and returns the new count. */
function countUp(context: MetaContext, key: string): number {
  context.note(key, timesOf(context, key) + 1);
  return timesOf(context, key);
}

/** Each pressing rank is a tier of its own, and the lesser ones go in pairs. */
function tierOf({ rank }: Doubt): number {
  return rank <= PRESSING ? rank : PRESSING + Math.ceil((rank - PRESSING) / 2);
}

/** Tests a doubt after a journey. One that no plan reaches is not tried again until the model changes. */
async function travelFor(context: MetaContext, doubt: Doubt, protect: readonly Formula[]): Promise<Probe | undefined> {
  const key = `out of reach: ${doubt.purpose}`;
  if (context.recall(key) === context.learner.version) return undefined;
  const probe = probeAfter(context, doubt, await journeyTo(context, doubt, protect, true), protect);
  if (!probe) context.note(key, context.learner.version);
  return probe;
}

/** Conditional effects show only in some states, so the walk favours what has not been done here, and seldom at all. */
function wander(context: MetaContext, protect: readonly Formula[]): Probe | undefined {
  const { foresight, learner, state, random } = context;
  const steps = foresight.operators
    .filter(({ name }) => timesOf(context, `walked: ${name}`) < WALK_STEPS_PER_OPERATOR)
    .flatMap((operator) => foresight.steps(operator, state.world, { limit: MAX_CANDIDATES }))
    .filter((step) => isSafe(context, state.world, step, protect));
  const fresh = steps.filter((step) => !learner.hasTried(step, state.world));
  const byOperator = groupBy(fresh.length > 0 ? fresh : steps, ({ operator }) => operator);
  const rarest = maxBy(
    byOperator,
    ([name, own]) => -context.experiences(name).length / own.length ** 0.5 - random.float(),
  );
  if (!rarest) return undefined;
  countUp(context, `walked: ${rarest[0]}`);
  if (countUp(context, "walked") > WALK_STEPS) return undefined;
  return { kind: "probe", steps: [random.pick(rarest[1]).text], purpose: "to look for effects that the model lacks" };
}

/**
 * Chooses the next steps to learn from: tests of doubts first, and then a random walk. With `guessesOnly`, it tests
 * nothing but the preconditions that the agent has added itself.
 */
export async function nextProbe(context: MetaContext, guessesOnly: boolean): Promise<Probe | undefined> {
  const { foresight, learner, state } = context;
  const protect = foresight.protectedGoals();
  const doubts = foresight.operators
    .flatMap(({ name }) => learner.doubts(name))
    .filter(
      ({ purpose, isGuess }) => (isGuess || !guessesOnly) && timesOf(context, `tried: ${purpose}`) < TRIES_PER_DOUBT,
    )
    .sort((a, b) => a.rank - b.rank);
  for (const tier of groupBy(doubts, tierOf).values()) {
    for (const travel of [false, true]) {
      for (const doubt of tier) {
        const probe = travel
          ? await travelFor(context, doubt, protect)
          : probeAfter(context, doubt, { steps: [], end: state.world }, protect);
        if (!probe) continue;
        countUp(context, `tried: ${doubt.purpose}`);
        return probe;
      }
    }
  }
  return guessesOnly ? undefined : wander(context, protect);
}
