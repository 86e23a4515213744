import type { Scene } from "../../logic/join.js";
import { Query } from "../../logic/query.js";
import type { Tuple } from "../../logic/relation.js";
import type { State } from "../../logic/state.js";
import { type Step, stepOf } from "../../logic/step.js";
import { asLiteral, conjuncts, freeVariables, isVariable, literalsIn, negate } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { and, type Formula, type Operator } from "../../pddl/syntax.js";
import { obtain, sample } from "../../support/collections.js";
import type { Evidence } from "../evidence/evidence.js";
import { hadNoEffect } from "../evidence/transition.js";
import { featuresOver, type TestableCondition } from "../model/features.js";
import { testFor } from "../model/literal-test.js";
import type { ModelVocabulary } from "../model/vocabulary.js";
import { type CandidateStep, EFFORT_PER_JOIN, type Finder, plainnessOf } from "./best-step.js";
import { textsOfParts } from "./candidates.js";

// The precondition posterior knows only conjunctions of literals, and the effects that the model has. These checks are
// for the rest: an alternative to a condition, a condition on other objects, an effect that comes only sometimes.

/** Pairs are covered among so many features, whose two values each fill one 32-bit mask. */
const PAIRED = 16;
const MOST_FEATURES = 48;
const MOST_QUANTIFIED = 120;
const BINDINGS = 12;
/** How many steps are spent on what the model allows, on each conjunct that alone forbids one, and on one that is likelier to lack an alternative. */
const MOST_STEPS = { allowed: 30, forbidden: 6, suspect: 12 };
/** A rule that is less than sure is tried until it has had this many steps. */
const STEPS_FOR_ODDS = 50;
const WORTH = { value: 0.3, pair: 0.05, repeat: 0.3, draw: 0.1, most: 1 };

/** The steps that one conjunct alone forbids, or that none does, and which values the features have had in those. */
class Region {
  readonly #queries = new Map<Formula | undefined, Query>();
  readonly #parts: readonly Formula[];
  steps = 0;
  readonly #tried = new Set<string>();
  readonly #values: Uint8Array;
  readonly #pairs = new Uint32Array(2 * PAIRED);

  constructor(
    private readonly operator: Operator,
    readonly unmet: Formula | undefined,
    readonly features: readonly TestableCondition[],
    readonly isSuspect: boolean = false,
    /** Whether other objects count as news, though no feature tells them apart. */
    private readonly isFragile: boolean = false,
  ) {
    this.#parts = conjuncts(operator.precondition).map((part) => (part === unmet ? negate(part) : part));
    this.#values = new Uint8Array(2 * features.length);
  }

  /** Whether it has had its share of steps. Then only a relation that it has never had is worth one more. */
  get isSpent(): boolean {
    return this.unmet !== undefined && !this.isFragile && this.steps >= MOST_STEPS.forbidden;
  }

  /** Some of its steps. Where there are many, few have a relation between their objects, so those are sought by name. */
  stepsIn(scene: Scene): Tuple[] {
    const solve = (most: number, also?: Formula): Tuple[] =>
      obtain(
        this.#queries,
        also,
        () => new Query(and([...this.#parts, ...(also ? [also] : [])]), [], this.operator.parameters),
      ).solutions(scene, [], most);
    const some = this.isSpent ? [] : solve(BINDINGS);
    if (!this.isSpent && some.length < BINDINGS) return some;
    const unseen = this.features.filter(
      ({ formula }, i) =>
        formula.kind === "atom" && formula.args.length > 1 && isGeneral(formula) && !this.#values[2 * i + 1],
    );
    return [...some, ...unseen.flatMap(({ formula }) => solve(1, formula))];
  }

  /** What a step would show that none has, and with `isSeen` notes that it has. */
  noveltyOf(scene: Scene, args: Tuple, isSeen: boolean = false): number {
    const pairedCount = this.unmet ? 0 : PAIRED;
    const values: number[] = [];
    this.features.forEach(({ holds }, i) => {
      if (i < pairedCount || !this.#values[2 * i] || !this.#values[2 * i + 1])
        values.push(2 * i + Number(holds(scene, args)));
    });
    const paired = values.slice(0, pairedCount);
    const mask = paired.reduce((all, value) => all | (1 << value), 0);
    let worth = this.isFragile && !this.#tried.has(args.join()) ? WORTH.value : 0;
    for (const value of values) if (!this.#values[value]) worth += WORTH.value;
    for (const value of paired) if (mask & ~this.#pairs[value]) worth += WORTH.pair;
    if (!isSeen) return worth;
    if (this.isFragile) this.#tried.add(args.join());
    this.steps += Number(worth > 0);
    for (const value of values) this.#values[value] = 1;
    for (const value of paired) this.#pairs[value] |= mask;
    return worth;
  }
}

/** Finds the step of one operator that is least like those tried so far. */
export class CoverageFinder implements Finder {
  effort = 0;
  readonly isCostly = false;
  readonly isUntried = false;
  readonly isStuck = false;
  readonly takesTurns = true;
  readonly #regions: readonly Region[];
  #done = 0;

  /**
   * @param isUnsure Whether something about the operator is left to chance, or unexplained.
   * @param isListed Whether the world lists its steps, and so says by itself what else it allows.
   */
  constructor(
    readonly operator: Operator,
    vocabulary: ModelVocabulary,
    private readonly evidence: Evidence,
    private readonly isUnsure: boolean,
    private readonly isListed: boolean,
  ) {
    const parts = conjuncts(operator.precondition);
    // A condition of the agent's own is likelier to lack an alternative, and gets the closer look.
    const written = textsOfParts(vocabulary.domain.operators.find(({ name }) => name === operator.name) ?? operator);
    const fixed = new Set(parts.flatMap((part) => [part, negate(part)].map(printFormula)));
    const [plain, quantified] = (["literal", "quantified"] as const).map((kind) =>
      featuresOver(vocabulary, operator.parameters, kind).filter(
        ({ formula }) => formula.kind !== "not" && !fixed.has(printFormula(formula)) && !repeatsTerm(formula),
      ),
    );
    const links = quantified.filter(
      ({ formula }) => literalsIn(formula).length === 1 && freeVariables(formula).length > 0,
    );
    const [general, particular] = [true, false].map((side) =>
      plain.filter(({ formula }) => isGeneral(formula) === side),
    );
    const features = [...sample(general, MOST_FEATURES), ...links, ...particular].slice(0, MOST_FEATURES);
    const all = quantified.length <= MOST_QUANTIFIED ? [...new Set([...features, ...quantified])] : features;
    this.#regions = [
      new Region(operator, undefined, all),
      ...parts.map((part) => {
        const [isPlain, isWritten] = [asLiteral(part) !== undefined, written.has(printFormula(part))];
        return new Region(
          operator,
          part,
          isPlain && isWritten ? features : all,
          !isWritten || part.kind === "or",
          !isWritten && part.kind !== "comparison" && !(isPlain && isGeneral(part)),
        );
      }),
    ];
  }

  /** Takes in the steps since it was last asked. Says whether anything is left to try. */
  catchUp(): boolean {
    const ledger = this.evidence.ledgerOf(this.operator.name);
    const tests = this.#regions.slice(1).map(({ unmet }) => testFor(unmet as Formula, this.operator.parameters));
    for (; this.#done < ledger.length; this.#done++) {
      const each = ledger[this.#done];
      const unmet = tests.flatMap((holds, i) => (holds(each.scene, each.step.args) ? [] : i + 1));
      const isTelling =
        unmet.length === 1 || (unmet.length === 0 && each.after && !(this.isUnsure && hadNoEffect(each)));
      if (isTelling) this.#regions[unmet[0] ?? 0].noveltyOf(each.scene, each.step.args, true);
    }
    return this.#open.length > 0;
  }

  get #wantsDraws(): boolean {
    return this.isUnsure && this.evidence.takenOf(this.operator.name) < STEPS_FOR_ODDS;
  }

  get #open(): Region[] {
    return this.#regions.filter(({ unmet, steps, isSuspect }) =>
      unmet
        ? steps < MOST_STEPS[isSuspect ? "suspect" : "forbidden"] && !this.isListed
        : steps < MOST_STEPS.allowed || this.#wantsDraws,
    );
  }

  find(scene: Scene, state: State, allows: (step: Step) => boolean): CandidateStep | undefined {
    const { name } = this.operator;
    let best: CandidateStep | undefined;
    for (const region of this.#open) {
      this.effort += EFFORT_PER_JOIN;
      for (const args of region.stepsIn(scene)) {
        this.effort += region.features.length;
        const step = stepOf(name, args);
        const known = this.evidence.find(step, state);
        // The same step in the same state tells chance from a rule that is beyond the model's words.
        const draw =
          region.unmet || !this.#wantsDraws
            ? 0
            : WORTH[known?.after && known.occurrences.length === 1 ? "repeat" : "draw"];
        const novelty = known && known.listed === undefined ? 0 : region.noveltyOf(scene, args);
        const worth = Math.min(WORTH.most, novelty + draw) * plainnessOf(args);
        if (worth <= (best?.worth ?? 0) || !allows(step)) continue;
        const purpose = region.unmet
          ? `to see whether ${name} can do without ${printFormula(region.unmet)} where other things hold`
          : novelty > 0
            ? `to see what ${name} does in a situation unlike those so far`
            : `to see whether ${name} goes the same way again`;
        best = { step, worth, purpose };
      }
    }
    return best;
  }

  profileIn(scene: Scene, args: Tuple): string {
    const { precondition, parameters } = this.operator;
    const parts = conjuncts(precondition).map((part) => testFor(part, parameters)(scene, args));
    return [parts, this.#regions[0].features.map(({ holds }) => holds(scene, args))].join();
  }
}

function repeatsTerm(formula: Formula): boolean {
  return formula.kind === "atom" && new Set(formula.args).size < formula.args.length;
}

/** Whether it names no constant. */
function isGeneral(formula: Formula): boolean {
  return literalsIn(formula).every(({ atom }) => atom.args.every(isVariable));
}
