import { compileEffects } from "../../logic/dynamics.js";
import { hasDuration } from "../../logic/time/durations.js";
import { partsOf } from "../../pddl/chance.js";
import { clausesOf } from "../../pddl/clauses.js";
import { differenceOf } from "../../pddl/expressions.js";
import { conjuncts, fluentsComparedIn } from "../../pddl/formulas.js";
import { and, type Domain, type Operator } from "../../pddl/syntax.js";
import { obtain, sum } from "../../support/collections.js";
import type { Evidence } from "../evidence/evidence.js";
import { type Experience, type Occurrence, testOf } from "../evidence/experience.js";
import { type Noise, noiseOf } from "../evidence/shifts.js";
import { hadNoEffect, isPossible } from "../evidence/transition.js";
import { gaugeOf } from "../numbers/quantities.js";
import { KNOWN_CAUSE_SHARE } from "../priors.js";
import { noiseIn, type WorldModel } from "./findings.js";
import { type Replay, replayOf } from "./replay.js";
import type { Hypothesis, SchemaPart } from "./rules.js";
import { type ModelVocabulary, vocabularyOf } from "./vocabulary.js";

/** The explanations that an agent has, by the name of their proposer, each with its prior in bits. */
export type Priors = ReadonlyMap<string, number>;

/** All that a model is judged by. */
export interface LearningContext {
  /** The model as it was given, in the world's words, and as it is now. */
  readonly given: Domain;
  readonly model: Domain;
  readonly evidence: Evidence;
  readonly findings: WorldModel;
  readonly priors: Priors;
  /** The invented predicates. Only a refusal makes one a precondition. */
  readonly believed?: ReadonlySet<string>;
  /** Whether proposers leave out their long searches, since those have lately been made in vain. */
  readonly isQuick?: boolean;
}

/** The times from one change of the world up to, but not including, the next. */
export interface Period {
  readonly from: number;
  readonly to: number;
}

export const ALL_TIME: Period = { from: 0, to: Number.POSITIVE_INFINITY };

/** A noisy value may be off by so many standard deviations. */
const NOISE_MARGIN = 3;

/** One part of one operator, with the evidence of one period that bears on it. */
export class LearningTask {
  readonly vocabulary: ModelVocabulary;
  readonly noise: Noise;
  /** The sure part of the given operator. For a precondition, it has the effect that is believed. */
  readonly operator: Operator;
  readonly examples: readonly Experience[];
  readonly replay: Replay;
  /** How often each experience was met in the period, by its id. */
  readonly #weights: number[];
  readonly #memos = new Map<string, unknown>();

  /** @param draft The rules that cost nothing. */
  constructor(
    readonly context: LearningContext,
    readonly written: Operator,
    readonly part: SchemaPart,
    readonly draft: Hypothesis,
    readonly period: Period = ALL_TIME,
  ) {
    const { given, evidence, findings } = context;
    const ledger = evidence.ledgerOf(written.name);
    this.vocabulary = vocabularyOf(given);
    this.noise = noiseIn(findings);
    this.operator = partsOf(written).core;
    this.replay = replayOf(ledger, written);
    this.#weights = ledger.map((each) => this.occurrencesOf(each).length);
    const current = written.duration && context.model.operators.find(({ name }) => name === written.name);
    // A step with an argument of another type, or with no duration, was refused for that.
    const isTelling = (each: Experience): boolean =>
      part === "effect"
        ? each.after !== undefined
        : (isPossible(each) ||
            (each.universe.isWellTyped(written.parameters, each.step.args) &&
              (!current || hasDuration(current, each.scene, each.step.args)))) &&
          !isBorderline(this, each) &&
          !hasSlipped(this, each);
    this.examples = ledger.filter((each) => this.weightOf(each) > 0 && isTelling(each));
  }

  occurrencesOf({ occurrences }: Experience): readonly Occurrence[] {
    const { from, to } = this.period;
    return from === 0 && to === ALL_TIME.to ? occurrences : occurrences.filter(({ time }) => time >= from && time < to);
  }

  weightOf({ id }: Experience): number {
    return this.#weights[id] ?? 0;
  }

  weigh(examples: Iterable<Experience>): number {
    let total = 0;
    for (const each of examples) total += this.weightOf(each);
    return total;
  }

  /** What an explanation costs here. It is infinite for one that the agent does not have. */
  priorOf(proposer: string, isKnown: boolean = false): number {
    return (this.context.priors.get(proposer) ?? Number.POSITIVE_INFINITY) * (isKnown ? KNOWN_CAUSE_SHARE : 1);
  }

  /** Works something out once for this task. */
  memo<T>(key: string, make: () => T): T {
    return obtain(this.#memos, key, make) as T;
  }
}

/** Whether a step went against a written comparison by no more than noise in the values may account for. */
function isBorderline({ operator, noise }: LearningTask, within: Experience): boolean {
  const unsure = conjuncts(operator.precondition).filter((part) => {
    if (part.kind !== "comparison") return false;
    const margin = NOISE_MARGIN * sum(fluentsComparedIn(part).map(({ name }) => noiseOf(noise, name)));
    return margin > 0 && Math.abs(gaugeOf(differenceOf(part), operator.parameters)(within)) < margin;
  });
  return unsure.length > 0 && testOf(and(unsure), operator)(within) !== isPossible(within);
}

/** A step that did none of what it should have may never have reached the world's rules, so it shows nothing about them. */
function hasSlipped({ operator }: LearningTask, within: Experience): boolean {
  if (!within.after || !hadNoEffect(within)) return false;
  const { adds, deletes } = compileEffects(operator, clausesOf(operator))(within.scene, within.step.args);
  return !within.before.with(adds, deletes).equals(within.before);
}
