import type { Scene } from "../../logic/join.js";
import type { Tuple } from "../../logic/relation.js";
import type { State } from "../../logic/state.js";
import { type Step, stepOf } from "../../logic/step.js";
import type { Universe } from "../../logic/universe.js";
import { namesOf } from "../../pddl/formulas.js";
import type { Domain, Operator } from "../../pddl/syntax.js";
import { TypeHierarchy } from "../../pddl/types.js";
import { obtain, product, uniqueBy } from "../../support/collections.js";
import { Random } from "../../support/random.js";
import type { Evidence } from "../evidence/evidence.js";
import { vocabularyOf } from "../model/vocabulary.js";
import { ArgumentChanger } from "./argument-changer.js";
import type { CandidateStep, Finder } from "./best-step.js";
import type { Exclusion } from "./outsiders.js";
import { type Hint, PatternPrior, type Precedent } from "./pattern-prior.js";
import { type RefusedPattern, refusedPattern, type TraitPattern, TraitReader } from "./patterns.js";
import { REMOTE } from "./precondition-posterior.js";
import { TRIES_TO_CONFIRM } from "./retries.js";

/** With no more steps than this in a state, all are rated. */
const FEW_STEPS = 150;
/** Otherwise, for each parameter, so many steps are drawn afresh and so many changes tried: where it first looks, in each other state, and on coming back. */
const SEARCH = { first: { draws: 3, moves: 8 }, other: { draws: 1, moves: 0 }, again: { draws: 1, moves: 4 } };
/** So many of the best steps of one state are rated in the next. */
const CARRIED = 4;
/** A finder serves for so many refusals, and then one with other whims takes its place. */
export const REFUSALS_PER_ROUND = 12;
/** So many of the best steps are kept for a state, for so many states. */
const KEPT = { steps: 24, states: 2000, patterns: 50_000 };
/** The search takes a worse step with the ratio of their weights, to this power. */
const GREED = 1.5;
/** The share of its walks that start from a known step. */
const SHARE_RESUMED = 0.5;
/** What rating one step takes, in conditions looked up. */
const EFFORT_PER_RATING = 200;
/** It looks for a better place after every so many refusals. */
const REFUSALS_BEFORE_MOVING = 4;

interface RatedStep {
  readonly args: Tuple;
  readonly pattern: TraitPattern;
}

/** What the search for one operator's first success goes by. */
interface FirstSuccessInputs {
  readonly model: Domain;
  readonly evidence: Evidence;
  readonly precedents: readonly Precedent[];
  readonly exclusions: readonly Exclusion[];
  readonly leak: number;
  readonly round: number;
  sceneOf(state: State, universe: Universe): Scene;
}

/**
 * Finds the step of an operator that is likeliest to be its first success. It is a local search that follows the facts
 * from one argument to the next, so its cost does not grow with the number of ground steps.
 */
export class FirstSuccessFinder implements Finder {
  effort = 0;
  isCostly = false;
  readonly isUntried = true;
  readonly isBlind = true;

  readonly #reader: TraitReader;
  readonly #prior: PatternPrior;
  readonly #random: Random;
  /** For each parameter, its type and the other kinds that it may take. */
  readonly #types: readonly (readonly string[])[];
  readonly #patterns = new Map<string, TraitPattern>();
  readonly #refusals: RefusedPattern[] = [];
  readonly #kept = new Map<string, RatedStep[]>();
  readonly #hints: readonly Hint[];
  /** The highest prior of any pattern that has been met. */
  #highest = 0;
  #latest: readonly Tuple[] = [];

  constructor(
    readonly operator: Operator,
    private readonly inputs: FirstSuccessInputs,
  ) {
    const { model, precedents, exclusions } = inputs;
    const outsiders = exclusions.filter(({ prior }) => prior <= REMOTE);
    this.#types = operator.parameters.map(({ types }, i) => [
      ...types,
      ...outsiders.flatMap(({ kind, positions }) => (positions[0] === i ? kind : [])),
    ]);
    const hierarchy = new TypeHierarchy(model.types);
    const kinds = this.#types.map((types, i) => [
      ...namesOf(model.types).filter((name) => !types.includes(name) && hierarchy.within([name], types)),
      ...types.slice(operator.parameters[i].types.length),
    ]);
    this.#reader = new TraitReader(operator, model, kinds);
    this.#prior = new PatternPrior(
      operator,
      precedents,
      new Map(outsiders.map(({ kind, positions, prior }) => [`${positions} ${kind}`, 1 - prior])),
      inputs.round,
    );
    this.#hints = this.#prior.hintsAmong(vocabularyOf(model).atomsOver(operator.parameters));
    this.#random = new Random(operator.name, inputs.evidence.size);
  }

  get isStuck(): boolean {
    return this.#refusals.length % REFUSALS_BEFORE_MOVING === REFUSALS_BEFORE_MOVING - 1;
  }

  /** Takes in the refusals since it was last asked. */
  catchUp(): this {
    const { evidence, leak, sceneOf } = this.inputs;
    for (const { before, universe, step, listed } of evidence
      .ledgerOf(this.operator.name)
      .slice(this.#refusals.length)) {
      const traits = this.#reader.traitsOf(sceneOf(before, universe), step.args);
      this.#refusals.push(refusedPattern(traits, listed === undefined ? leak : leak ** TRIES_TO_CONFIRM));
    }
    return this;
  }

  profileIn(scene: Scene, args: Tuple): string {
    return this.#reader
      .traitsOf(scene, args)
      .map(({ id }) => id)
      .join();
  }

  find(
    scene: Scene,
    state: State,
    allows: (step: Step) => boolean,
    among?: readonly Tuple[],
    isPresent: boolean = true,
  ): CandidateStep | undefined {
    const { name } = this.operator;
    const steps = among
      ? this.#best(among.map((args) => this.#rated(scene, args)))
      : this.#stepsIn(scene, state, isPresent);
    const best = steps.find(({ args }) => allows(stepOf(name, args)));
    // The scale is that of a step of a draft's operator that has this chance.
    const worth = best ? 2 * Math.cbrt(this.#weightOf(best) / this.#highest / (2 + this.#refusals.length)) : 0;
    return best ? { step: stepOf(name, best.args), worth, purpose: `to see what ${name} does` } : undefined;
  }

  #weightOf({ pattern }: RatedStep, floor: number = 0): number {
    return pattern.prior * pattern.likelihoodOf(this.#refusals, floor / pattern.prior);
  }

  #best(steps: readonly RatedStep[]): RatedStep[] {
    const weighed = uniqueBy(steps, ({ pattern }) => pattern).map((step) => ({ step, weight: this.#weightOf(step) }));
    this.effort += steps.length * (1 + Math.log2(1 + this.#refusals.length));
    return weighed.sort((a, b) => b.weight - a.weight).map(({ step }) => step);
  }

  #rated(scene: Scene, args: Tuple): RatedStep {
    this.effort += EFFORT_PER_RATING;
    const traits = this.#reader.traitsOf(scene, args);
    if (this.#patterns.size === KEPT.patterns) this.#patterns.clear();
    const key = String.fromCharCode(...args.map((object) => args.indexOf(object)), ...traits.map(({ id }) => id));
    const pattern = obtain(this.#patterns, key, () => {
      const made = this.#prior.patternOf(traits, args);
      this.#highest = Math.max(this.#highest, made.prior);
      return made;
    });
    return { args, pattern };
  }

  /** The best steps known in a state, after looking a little further. */
  #stepsIn(scene: Scene, state: State, isPresent: boolean): RatedStep[] {
    const key = `${state.hash} ${scene.universe.objects.length}`;
    const known = this.#kept.get(key);
    if (known && !isPresent) return this.#best(known);
    const choices = this.#types.map((types) => scene.universe.members(types));
    const isWhole = choices.reduce((count, { size }) => count * size, 1) <= FEW_STEPS;
    this.isCostly ||= !isWhole;
    const steps = isWhole
      ? this.#best(known ?? [...product(choices.map((each) => [...each]))].map((args) => this.#rated(scene, args)))
      : this.#best([...(known ?? []), ...this.#search(scene, choices, known)]).slice(0, KEPT.steps);
    if (this.#kept.size === KEPT.states) this.#kept.clear();
    this.#kept.set(key, steps);
    if (known || this.#latest.length === 0) this.#latest = steps.slice(0, CARRIED).map(({ args }) => args);
    return steps;
  }

  /** The steps on a random walk that seldom goes downhill. */
  #search(scene: Scene, choices: readonly ReadonlySet<string>[], known: readonly RatedStep[] | undefined): RatedStep[] {
    const random = this.#random;
    const changer = new ArgumentChanger(scene.facts, this.inputs.model, choices, random);
    const carried = known ? [] : this.#latest.filter((args) => args.every((object, i) => choices[i].has(object)));
    const { draws, moves } = SEARCH[known ? "again" : carried.length > 0 ? "other" : "first"];
    const drawn = [
      ...carried,
      ...Array.from({ length: draws * choices.length }, () => changer.following(this.#hints)),
    ].map((args) => this.#rated(scene, args));
    const path = [known && random.float() < SHARE_RESUMED ? random.pick(known) : this.#best(drawn)[0]];
    for (let left = moves * choices.length; left > 0; left--) {
      const here = path[path.length - 1];
      const next = this.#rated(scene, changer.near(here.args));
      const floor = this.#weightOf(here) * random.float() ** (1 / GREED);
      if (this.#weightOf(next, floor) >= floor) path.push(next);
    }
    return [...drawn, ...path];
  }
}
