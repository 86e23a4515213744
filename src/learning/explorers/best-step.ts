import type { Scene } from "../../logic/join.js";
import { Query } from "../../logic/query.js";
import type { Tuple } from "../../logic/relation.js";
import type { State } from "../../logic/state.js";
import { type Step, stepOf } from "../../logic/step.js";
import { and, type Operator, type Typed } from "../../pddl/syntax.js";
import { sample, uniqueBy } from "../../support/collections.js";
import type { Random } from "../../support/random.js";
import { Guesser } from "./guesses.js";
import { entropy } from "./noisy-or.js";
import type { PreconditionPosterior } from "./precondition-posterior.js";

/** With more ways to bind an operator than this, the rest are searched by hill climbing. */
const MAX_BINDINGS = 120;
const GUESSES = 24;
const CLIMBS = 3;
/** A join takes as long as looking up so many conditions. */
export const EFFORT_PER_JOIN = 100;
const NEGLIGIBLE = 1e-5;
/** A step with one object in two places says less about effects. */
const AMBIGUITY = 0.8;
/** What rating a step takes besides its conditions and joins. */
const EFFORT_PER_RATING = 10;
const REFUSALS_BEFORE_MOVING = 3;

/** A step worth trying. */
export interface CandidateStep {
  readonly step: Step;
  readonly worth: number;
  readonly purpose: string;
  /** In a task with time: the happenings that are to follow its start. */
  readonly sequel?: readonly Step[];
}

/** Finds, in a state, the step of one operator that is most worth trying. Each way of valuing steps is one of these. */
export interface Finder {
  readonly operator: Operator;
  /** How many conditions it has looked up, and whether a look takes so many that only novel states should get one. */
  readonly effort: number;
  readonly isCostly: boolean;
  /** Whether the operator has never worked, and whether it has failed here so often that the best place counts, and not the nearest. */
  readonly isUntried: boolean;
  readonly isStuck: boolean;
  /** Whether each step that it finds will be taken sooner or later, so that the first will do. */
  readonly takesTurns?: boolean;
  /** Whether it knows nothing of what the operator needs. Then any count may matter, and each survey should see further than the last. */
  readonly isBlind?: boolean;
  /**
   * @param among The only arguments to choose from, if the world lists them.
   * @param isPresent Whether the agent is in this state, and not just thinking of it.
   */
  find(
    scene: Scene,
    state: State,
    allows: (step: Step) => boolean,
    among?: readonly Tuple[],
    isPresent?: boolean,
  ): CandidateStep | undefined;
  /** The same for two states in which a step would tell the same. */
  profileIn(scene: Scene, args: Tuple): string;
}

export function plainnessOf(args: Tuple): number {
  return args.some((object, i) => args.indexOf(object) < i) ? AMBIGUITY : 1;
}

/** Values a step by how much the likely preconditions and effects differ on it. */
export class StepFinder implements Finder {
  effort = 0;
  isCostly = false;
  readonly #parameters: readonly Typed[];
  readonly #bindings: Query;
  #allowed: Query | undefined;

  /** A step must be worth more than `least`. So it must meet every condition that is too certain to be worth that. */
  constructor(
    readonly posterior: PreconditionPosterior,
    private readonly least: number,
    private readonly random: Random,
  ) {
    const { operator, open, odds } = posterior;
    const isFirm = (i: number): boolean =>
      odds.ofNeed(i) > 0.5 &&
      entropy(odds.ofNeed(i)) < least &&
      (posterior.isUntried ? odds.ofSuccess([i]) < NEGLIGIBLE : posterior.appraise([i]) < least);
    const suspect = open.flatMap((each, i) => ("kind" in each && !isFirm(i) ? each : []));
    this.#parameters = operator.parameters.map(({ name, types }, position) => ({
      name,
      types: [...types, ...suspect.filter(({ positions }) => positions[0] === position).map(({ kind }) => kind)],
    }));
    const firm = open.filter((each, i) => !("kind" in each) && isFirm(i));
    this.#bindings = new Query(and(firm.map(({ formula }) => formula)), [], this.#parameters);
  }

  get operator(): Operator {
    return this.posterior.operator;
  }

  get isUntried(): boolean {
    return this.posterior.isUntried;
  }

  get isStuck(): boolean {
    return this.isUntried && this.posterior.refusals % (REFUSALS_BEFORE_MOVING + 1) === REFUSALS_BEFORE_MOVING;
  }

  profileIn(scene: Scene, args: Tuple): string {
    return [
      this.posterior.unmetBy(scene, args),
      this.posterior.untestedCases.map(({ holds }) => holds(scene, args)),
    ].join(" ");
  }

  find(scene: Scene, _: State, allows: (step: Step) => boolean, among?: readonly Tuple[]): CandidateStep | undefined {
    const { posterior } = this;
    let best: { args: Tuple; worth: number } | undefined;
    const rate = (args: Tuple): number => {
      this.effort += posterior.open.length + EFFORT_PER_JOIN * posterior.untestedCases.length + EFFORT_PER_RATING;
      const untestedCases = posterior.untestedCases.reduce((count, { holds }) => count + Number(holds(scene, args)), 0);
      const plainness = plainnessOf(args);
      const worth = posterior.appraise(posterior.unmetBy(scene, args), args, untestedCases);
      if (worth > this.least && worth * plainness > (best?.worth ?? 0) && allows(stepOf(posterior.operator.name, args)))
        best = { args, worth: worth * plainness };
      return worth * plainness;
    };
    const found = among ?? this.#bindings.solutions(scene, [], MAX_BINDINGS);
    this.effort += EFFORT_PER_JOIN;
    if (among || found.length < MAX_BINDINGS) found.forEach(rate);
    else {
      this.isCostly = true;
      const guesser = new Guesser(
        posterior,
        scene,
        this.#parameters.map(({ types }) => scene.universe.members(types)),
        this.random,
      );
      this.#allowed ??= new Query(this.operator.precondition, [], this.operator.parameters);
      const starts = [
        // Guesses go by literals, and would miss the few steps that a disjunction or a quantifier allows.
        ...(posterior.isUntried ? this.#allowed.solutions(scene, [], CLIMBS) : []),
        ...(posterior.isUntried ? [] : sample(found, GUESSES)),
        ...Array.from({ length: GUESSES }, () => guesser.binding()),
      ];
      this.effort += GUESSES * EFFORT_PER_JOIN;
      const rated = starts.map((args) => ({ args, height: rate(args) })).sort((a, b) => b.height - a.height);
      for (const { args } of uniqueBy(rated, ({ height }) => height).slice(0, CLIMBS)) this.#climb(args, guesser, rate);
    }
    if (!best) return undefined;
    const { args, worth } = best;
    const untestedCase = posterior.untestedCases.find(({ holds }) => holds(scene, args));
    return {
      step: stepOf(posterior.operator.name, args),
      worth,
      purpose: posterior.purposeOf(posterior.unmetBy(scene, args), untestedCase),
    };
  }

  /** Changes one argument at a time, for as long as that helps. */
  #climb(start: Tuple, guesser: Guesser, rate: (args: Tuple) => number): void {
    let [args, height] = [start, rate(start)];
    for (let position = 0, idle = 0; idle < start.length; position = (position + 1) % start.length) {
      const from = args;
      for (const object of guesser.alternatives(from, position)) {
        const next = from.with(position, object);
        const reached = rate(next);
        if (reached > height) [args, height] = [next, reached];
      }
      idle = args === from ? idle + 1 : 1;
    }
  }
}
