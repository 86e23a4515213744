import type { Doubt } from "../../learning/explorers/doubts.js";
import { parseStep, type Step, textsOf } from "../../logic/step.js";
import { conjuncts, namesOf, negate } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { and, type Formula } from "../../pddl/syntax.js";
import { groupBy, maxBy } from "../../support/collections.js";
import type { MetaContext } from "../meta-action.js";
import { isSafe, journeyTo, MAX_CANDIDATES, type Probe, probeAfter } from "./probes.js";

/** What an experiment must tell, in bits. The best are sought first, and the last level is for operators that have never worked. */
export const WORTH = { pressing: 0.5, worthwhile: 0.1, desperate: 0.005 } as const;
/** What a step must be worth once all else has been tried. At this level only first successes are sought, and no operator is given up. */
export const LAST_HOPE = 0.001;
/** In place of such a level: steps that are not chosen to tell the most, but to see whether the model foresees them. */
export const AUDIT = 0;
/** In an audit: what a step must tell, the shares of the steps that are such and near misses, the shares of the rest that check a guess and that are repeats, and how many there are in one episode. */
const AUDIT_WORTH = 0.02;
const AUDIT_SHARES = { telling: 0.4, nearMiss: 0.25, check: 0.6, repeat: 0.5 };
const AUDIT_STEPS = 40;
/** The worth of a first step that has one chance in ten, and more than a refusal can tell. */
const FIRST_USE = { operator: 0.9, effect: 1.05 };
/** In one episode: how often an operator that has never worked is tried, and how often one doubt is travelled for. */
const TRIES_PER_OPERATOR = 15;
const TRIES_PER_DOUBT = 2;
const DOUBTS_PLANNED_FOR = 8;
const HOPES_PLANNED_FOR = 40;
const WALK_STEPS = 45;
const WALK_STEPS_PER_OPERATOR = 25;
/** Where every step has been tried, the walk takes the least trodden of so many ways. */
const WAYS_COMPARED = 8;

/** What the next probe must keep to. */
export interface ProbeLimits {
  /** How many steps it may take. */
  readonly steps: number;
  readonly protect: readonly Formula[];
  /** The operators to leave alone. */
  readonly without?: readonly string[];
}

/** The same, with how much it must tell. */
interface Remit extends ProbeLimits {
  readonly least: number;
}

/** A way to choose the next steps to learn from. */
interface Explorer {
  next(context: MetaContext, limits: ProbeLimits): Promise<Probe | undefined> | Probe | undefined;
}

function timesOf(context: MetaContext, key: string): number {
  return Number(context.recall(key) ?? 0);
}

/** Counts once more, and returns the new count. */
function countUp(context: MetaContext, key: string): number {
  context.note(key, timesOf(context, key) + 1);
  return timesOf(context, key);
}

/** Has the planner find the way to a doubt. One that no plan reaches is not tried again until the model changes. */
async function travelled(
  context: MetaContext,
  { least, steps, protect, without = [] }: Remit,
  doubtsOf: (operator: string) => Doubt[] = context.learner.doubts,
  most: number = DOUBTS_PLANNED_FOR,
): Promise<Probe | undefined> {
  const { foresight, learner } = context;
  const doubts = namesOf(foresight.operators)
    .flatMap((name) => (without.includes(name) ? [] : doubtsOf(name)))
    .filter(({ purpose, worth }) => worth > least && timesOf(context, `tried: ${purpose}`) < TRIES_PER_DOUBT)
    .filter(({ purpose }) => context.recall(`out of reach: ${purpose}`) !== learner.version)
    .sort((a, b) => b.worth - a.worth);
  for (const doubt of doubts.slice(0, most)) {
    const probe = probeAfter(context, doubt, await journeyTo(context, doubt, protect, true), protect, steps);
    if (probe) {
      countUp(context, `tried: ${doubt.purpose}`);
      return probe;
    }
    context.note(`out of reach: ${doubt.purpose}`, learner.version);
  }
  return undefined;
}

/** The steps that test a doubt: the best that a survey finds nearby, or, in a problem too large for that, a planner's. */
async function nextExperiment(context: MetaContext, remit: Remit): Promise<Probe | undefined> {
  const { foresight, learner } = context;
  const { least, steps, protect } = remit;
  const isRested = (name: string): boolean =>
    !learner.hasWorked(name) && timesOf(context, `tried: ${name}`) >= TRIES_PER_OPERATOR;
  const without = [...(remit.without ?? []), ...namesOf(foresight.operators).filter(isRested)];
  const { experiment, isShallow } = await learner.survey({ least, protect, without });
  if (!experiment) return isShallow ? travelled(context, { ...remit, without }) : undefined;
  const { route, step, sequel = [], purpose } = experiment;
  if (route.length >= steps) return undefined;
  if (!learner.hasWorked(step.operator)) countUp(context, `tried: ${step.operator}`);
  // A world that lists its steps answers on arrival.
  const isListed = route.length > 0 && context.ask("(world-lists-steps)").length > 0;
  return {
    kind: "probe",
    steps: textsOf(isListed && sequel.length === 0 ? route : [...route, step, ...sequel]),
    purpose,
  };
}

/**
 * The steps that would use an operator, or one of its effects, for the first time. They are the likeliest to show why a
 * goal has no plan, so a planner looks further for them than a survey can.
 */
async function nextFirstUse(context: MetaContext, remit: ProbeLimits): Promise<Probe | undefined> {
  const { foresight, learner } = context;
  // Testing the others might use up what an operator that has never worked needs.
  const without = namesOf(foresight.operators).filter((name) => learner.hasWorked(name));
  const unused = { ...remit, without, least: FIRST_USE.operator };
  return (
    (await nextExperiment(context, unused)) ??
    (await travelled(context, unused)) ??
    (await travelled(context, { ...remit, least: FIRST_USE.effect }))
  );
}

/** Conditional effects show only in some states, so the walk favours what has not been done here, and seldom at all. */
function nextStroll(context: MetaContext, protect: readonly Formula[]): Probe | undefined {
  const { foresight, learner, state, random } = context;
  // Only a repeat tells chance from a rule that is beyond the model's words.
  const repeats =
    random.float() < AUDIT_SHARES.repeat ? namesOf(foresight.operators.filter(({ chance }) => chance)) : [];
  // A refusal leaves it where it was, so going on with the same operator would be no walk.
  const refused =
    state.lastAction?.ok === false && state.lastAction.step ? parseStep(state.lastAction.step).operator : undefined;
  const all = foresight.operators
    .filter(({ name }) => timesOf(context, `walked: ${name}`) < WALK_STEPS_PER_OPERATOR)
    .flatMap((operator) => foresight.steps(operator, state.world, { limit: MAX_CANDIDATES }))
    .filter((step) => isSafe(context, state.world, step, protect));
  const others = all.filter(({ operator }) => operator !== refused);
  const steps = others.length > 0 ? others : all;
  const fresh = steps.filter((step) => learner.hasTried(step, state.world) === repeats.includes(step.operator));
  countUp(context, `visited: ${state.world.hash}`);
  const visits = (step: Step): number => timesOf(context, `visited: ${foresight.after(state.world, step).hash}`);
  const onward = (): Step[] =>
    [maxBy(random.shuffle(steps).slice(0, WAYS_COMPARED), (step) => -visits(step)) ?? []].flat();
  const byOperator = groupBy(fresh.length > 0 ? fresh : onward(), ({ operator }) => operator);
  const rarest = maxBy(byOperator, ([name, own]) => -learner.timesForeseen(name) / own.length ** 0.5 - random.float());
  if (!rarest) return undefined;
  countUp(context, `walked: ${rarest[0]}`);
  if (countUp(context, "walked") > WALK_STEPS) return undefined;
  return { kind: "probe", steps: [random.pick(rarest[1]).text], purpose: "to look for effects that the model lacks" };
}

/** The step on which the likely models differ most, if it tells at least so many bits. */
export function disagreement(least: number): Explorer {
  return { next: (context, limits) => nextExperiment(context, { ...limits, least }) };
}

/** The same for the preconditions that the agent has added itself. */
export const ownGuesses: Explorer = {
  next(context, limits) {
    const without = namesOf(context.foresight.operators).filter((name) => !context.learner.hasGuessed(name));
    return nextExperiment(context, { ...limits, least: WORTH.pressing, without });
  },
};

/** The same explorer, at the risk of a dead end that rests on little evidence. */
export function boldly(explorer: Explorer): Explorer {
  return {
    next(context, limits) {
      const [all, sure] = [false, true].map((isBold) => context.foresight.protectedGoals(isBold).map(printFormula));
      const protect = limits.protect.filter(
        (each) => !all.includes(printFormula(each)) || sure.includes(printFormula(each)),
      );
      return protect.length < limits.protect.length ? explorer.next(context, { ...limits, protect }) : undefined;
    },
  };
}

/** Has the planner find the way to what a survey was too short-sighted for, and to what no likely model suggests. */
export const journeys: Explorer = {
  async next(context, limits) {
    const { learner } = context;
    const doubtsOf = (name: string): Doubt[] => [
      ...learner.hopes(name),
      ...(learner.hasGuessed(name) ? learner.doubts(name) : []),
    ];
    const remit = { ...limits, least: WORTH.worthwhile };
    // Doubts that no state can settle never get fewer, and must not crowd out the fainter hopes.
    return (
      (await travelled(context, remit, doubtsOf, HOPES_PLANNED_FOR)) ??
      travelled(context, remit, learner.hopes, HOPES_PLANNED_FOR)
    );
  },
};

export const firstUse: Explorer = { next: nextFirstUse };

/** Replays, and tests of the rivals of what has been invented. */
export const hiddenState: Explorer = {
  next: ({ learner }, limits) => learner.testOfInvention({ ...limits, aim: "rivals" }),
};

/** An operator that has never worked, after a step that it may have to follow for no reported reason. */
export function hiddenNeed(aim: "first-success" | "last-hope"): Explorer {
  return { next: ({ learner }, limits) => learner.testOfInvention({ ...limits, aim }) };
}

/** An operator, in an order with the others that it has not come in. */
export const newOrder: Explorer = {
  next: ({ learner }, limits) => learner.testOfInvention({ ...limits, aim: "order" }),
};

/** A step unlike those so far, for what no likely model has. */
export const coverage: Explorer = {
  async next({ learner }, { steps, protect }) {
    const { experiment } = await learner.survey({ least: 0, protect, aim: "coverage" });
    if (!experiment || experiment.route.length >= steps) return undefined;
    return { kind: "probe", steps: textsOf([...experiment.route, experiment.step]), purpose: experiment.purpose };
  },
};

export const randomWalk: Explorer = {
  next: (context, { protect }) => nextStroll(context, protect),
};

/** An untried step here, for any one of some doubts. */
function nextCheck(context: MetaContext, doubts: readonly Doubt[], protect: readonly Formula[]): Probe | undefined {
  const { foresight, learner, state, random } = context;
  const isListed = context.ask("(world-lists-steps)").length > 0;
  for (const { operator, condition, purpose } of random.shuffle(doubts)) {
    // A list has said already which steps would be refused.
    const where = isListed ? and([condition, operator.precondition]) : condition;
    const steps = foresight
      .steps(operator, state.world, { where, limit: MAX_CANDIDATES })
      .filter((step) => !learner.hasTried(step, state.world) && isSafe(context, state.world, step, protect));
    if (steps.length > 0) return { kind: "probe", steps: [random.pick(steps).text], purpose };
  }
  return undefined;
}

/** For each operator, the steps that one of its conditions alone forbids. */
function nearMisses({ foresight, random }: MetaContext): Doubt[] {
  return foresight.operators.flatMap((operator) => {
    const parts = conjuncts(operator.precondition);
    if (parts.length === 0) return [];
    const i = random.int(parts.length);
    const purpose = `to see whether ${operator.name} can do without ${printFormula(parts[i])}`;
    return { operator, condition: and(parts.with(i, negate(parts[i]))), purpose, worth: 1 };
  });
}

/** A random walk with near misses, and with any step on the way that tells a little. */
export const audit: Explorer = {
  async next(context, { protect }) {
    if (countUp(context, "audited") > AUDIT_STEPS) return undefined;
    const telling = async (): Promise<Probe | undefined> => {
      const { experiment } = await context.learner.survey({ least: AUDIT_WORTH, protect, aim: "here" });
      return (
        experiment && {
          kind: "probe",
          steps: textsOf([experiment.step, ...(experiment.sequel ?? [])]),
          purpose: experiment.purpose,
        }
      );
    };
    const draw = context.random.float();
    const first =
      draw < AUDIT_SHARES.telling
        ? await telling()
        : draw > 1 - AUDIT_SHARES.nearMiss
          ? nextCheck(context, nearMisses(context), protect)
          : undefined;
    const checks =
      context.random.float() < AUDIT_SHARES.check
        ? namesOf(context.foresight.operators).flatMap(context.learner.checks)
        : [];
    return first ?? nextCheck(context, checks, protect) ?? nextStroll(context, protect) ?? (await telling());
  },
};

/**
 * Gives probe after probe, from each explorer until it has none. Looking for an experiment in vain is costly, so it goes
 * back to the first only when the model has changed.
 */
export function prober(
  context: MetaContext,
  explorers: readonly Explorer[],
): (limits: ProbeLimits) => Promise<Probe | undefined> {
  let [stage, version] = [0, context.learner.version];
  return async (limits) => {
    const ends = context.foresight.pendingEnds();
    if (ends.length > 0) return { kind: "probe", steps: ends, purpose: "to let the running steps end" };
    if (version !== context.learner.version) [stage, version] = [0, context.learner.version];
    for (; stage < explorers.length && limits.steps > 0; stage++) {
      const probe = await explorers[stage].next(context, limits);
      if (probe) return probe;
    }
    return undefined;
  };
}
