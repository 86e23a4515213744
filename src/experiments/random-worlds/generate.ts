import { State } from "../../logic/state.js";
import { hasChance } from "../../pddl/chance.js";
import { hasNumbers } from "../../pddl/numeric.js";
import { and, type Domain, not, type Operator, type Problem } from "../../pddl/syntax.js";
import { sum } from "../../support/collections.js";
import { Random } from "../../support/random.js";
import type { World } from "../../worlds/world.js";
import { FLAW_KINDS, flawsOf } from "../studies/flaws.js";
import { compareModel, isShown, type ModelComparison } from "./compare.js";
import { type Explored, withNewOperator, withRule } from "./grow.js";
import { type GeneratedRule, RULES, withOperators } from "./rules.js";
import { actionsOf, reported, type StateSpace, type Truth } from "./truth.js";
import { HIDDEN_STATE, INEXPRESSIBLE } from "./unreported-rules.js";
import { randomVocabulary } from "./vocabulary.js";
import { worldFor } from "./world.js";

/** What a model can say, and a draft says already, though perhaps wrongly. */
export const LANGUAGE_FEATURES = [
  "types",
  "negation",
  "disjunction",
  "quantifiers",
  "conditional-effects",
  "numbers",
] as const;
/** Causes of a surprise other than a flaw of the draft. */
export const DISTURBANCES = ["chance", "noise", "events", "change"] as const;
/** Rules that no model in the world's own words can state. */
export const BEYOND_LANGUAGE = ["hidden-state", "inexpressible"] as const;

/** What a random world may have besides plain operators. */
export type WorldFeature = (typeof LANGUAGE_FEATURES | typeof DISTURBANCES | typeof BEYOND_LANGUAGE)[number];

const OPERATORS = { least: 3, most: 4 };
const MOST_GOALS = 3;
/** Over all problems. With fewer, many wrong rules are right by coincidence. */
const LEAST_STATES = 60;
const EVENT = "event";

/** A small random world, and a draft of it. */
export interface RandomWorld {
  /** For judging a learner, which must never see it. With `change`, these are the later rules. */
  readonly truth: Truth;
  /** The problems as an agent is given them. Each has a plan in the truth. */
  readonly problems: readonly Problem[];
  /** It has the language features, and the flaws. It knows of no disturbance, and of nothing beyond the language. */
  readonly draft: Domain;
  readonly flaws: readonly { readonly kind: string; readonly operator: string }[];
  /** The same seed gives the same luck. */
  createWorld(seed?: number): World;
  compare(model: Domain): ModelComparison;
}

/** A few of the changes on the way to one of the farther states. */
function withGoal({ problem, states }: StateSpace, truth: Truth, random: Random): Problem | undefined {
  const [start, target] = [states[0], random.pick(states.slice(states.length >> 1))].map((each) =>
    State.of(reported(each, truth).atoms()),
  );
  const goals = random.shuffle(start.differences(target)).slice(0, MOST_GOALS);
  return goals.length > 0
    ? { ...problem, goal: and(goals.map((each) => (target.has(each) ? each : not(each)))) }
    : undefined;
}

function asReported(problem: Problem, truth: Truth): Problem {
  const state = reported(State.of(problem.init).withValues(problem.values ?? {}), truth);
  return { ...problem, init: state.atoms(), values: state.values() };
}

function withRequirements(domain: Domain): Domain {
  const requirements = [
    ":adl",
    ...(hasNumbers(domain) ? [":numeric-fluents"] : []),
    ...(hasChance(domain) ? [":probabilistic-effects"] : []),
  ];
  return { ...domain, requirements };
}

/** One flaw for an operator, which some reachable state shows. Each kind that it can have is as likely as another. */
function flawFor(
  operator: Operator,
  { truth, spaces }: Explored,
  random: Random,
): { kind: string; flawed: Operator } | undefined {
  for (const kind of random.shuffle(FLAW_KINDS)) {
    const flawed = random
      .shuffle(flawsOf(kind, truth.domain, [operator]))
      .find((each) => isShown(truth, spaces, withOperators(truth, each).domain, operator.name));
    if (flawed) return { kind, flawed };
  }
  return undefined;
}

const change: GeneratedRule = (operator, truth, random) => {
  const changed = operator.chance ? [] : flawsOf(random.pick(FLAW_KINDS), truth.domain, [operator]);
  return changed.length > 0 ? withOperators(truth, random.pick(changed)) : undefined;
};

/** One try at a world. It fails if some rule finds no place. */
function attempt(
  features: readonly WorldFeature[],
  flawCount: number,
  random: Random,
): (Omit<RandomWorld, "createWorld"> & { earlier?: Domain }) | undefined {
  const has = (feature: WorldFeature): boolean => features.includes(feature);
  let world = withNewOperator({ truth: randomVocabulary(has("types"), random) }, "a1", random);
  const count = OPERATORS.least + random.int(OPERATORS.most - OPERATORS.least + 1);
  for (let i = 2; i <= count; i++) world &&= withNewOperator(world, `a${i}`, random);
  for (const feature of LANGUAGE_FEATURES)
    if (feature !== "types" && has(feature)) world &&= withRule(world, RULES[feature], random);
  const drafted = world;
  if (has("hidden-state")) world &&= withRule(world, random.pick(HIDDEN_STATE), random, true);
  if (has("inexpressible")) world &&= withRule(world, random.pick(INEXPRESSIBLE), random);
  if (has("chance")) world &&= withRule(world, RULES.chance, random);
  if (has("events")) world &&= withNewOperator({ truth: { ...world.truth, events: [EVENT] } }, EVENT, random);
  const earlier = has("change") ? world?.truth.domain : undefined;
  if (has("change")) world &&= withRule(world, change, random);
  if (!world || !drafted) return undefined;

  const { spaces } = world;
  if (sum(spaces.map(({ states }) => states.length)) < LEAST_STATES) return undefined;
  const problems = spaces.flatMap((space) => withGoal(space, world.truth, random) ?? []);
  const flaws = random
    .shuffle(actionsOf(drafted.truth))
    .slice(0, flawCount)
    .flatMap((each) => flawFor(each, drafted, random) ?? []);
  if (problems.length < spaces.length || flaws.length < flawCount) return undefined;
  const truth = { ...world.truth, domain: withRequirements(world.truth.domain), problems };
  return {
    truth,
    earlier,
    problems: problems.map((each) => asReported(each, truth)),
    draft: withRequirements(withOperators(drafted.truth, ...flaws.map(({ flawed }) => flawed)).domain),
    flaws: flaws.map(({ kind, flawed }) => ({ kind, operator: flawed.name })),
    compare: (model) => compareModel(truth, spaces, model),
  };
}

/**
 * A world with three or four operators and three problems, so small that two models can be compared in every state.
 * It has one rule for each feature, and its draft has a flaw in each of `flaws` operators, at most three.
 */
export function randomWorld(seed: number, features: readonly WorldFeature[] = [], flaws: number = 1): RandomWorld {
  const random = new Random(seed, "random world", ...features.toSorted());
  for (;;) {
    const made = attempt(features, Math.min(flaws, OPERATORS.least), random);
    if (!made) continue;
    const { earlier, ...world } = made;
    const disturbances = { isNoisy: features.includes("noise"), earlier };
    return { ...world, createWorld: (luck = 1) => worldFor(world.truth, disturbances, new Random(seed, luck)) };
  }
}
