import { foreseenSteps } from "../learning/evidence/errors.js";
import { testOf } from "../learning/evidence/experience.js";
import { noiseOf } from "../learning/evidence/shifts.js";
import { isPossible } from "../learning/evidence/transition.js";
import { textsOfParts } from "../learning/explorers/candidates.js";
import type { Inquiry } from "../learning/explorers/inquiry.js";
import type { PreconditionPosterior } from "../learning/explorers/precondition-posterior.js";
import { featuresOver } from "../learning/model/features.js";
import { noiseIn } from "../learning/model/findings.js";
import type { Instance } from "../learning/model/replay.js";
import {
  conditionRule,
  effectRule,
  isElaborate,
  isGuarded,
  type ModelRule,
  printClauses,
  updateRule,
} from "../learning/model/rules.js";
import { type LearningContext, LearningTask, type Period } from "../learning/model/task.js";
import { inequalityOf, isWeaker } from "../learning/numbers/inequality.js";
import { expressionOf } from "../learning/numbers/polynomial.js";
import { fluentsOver, gaugeOf } from "../learning/numbers/quantities.js";
import { gapOf, isNarrow } from "../learning/numbers/thresholds.js";
import { exampleFor, headsFor, scopeOf } from "../learning/proposers/heads.js";
import { changeableIn } from "../logic/grounding/ground.js";
import { possibleClauses, withoutChance } from "../pddl/chance.js";
import { type EffectClause, printUpdate, type UpdateClause } from "../pddl/clauses.js";
import { printExpression } from "../pddl/expressions.js";
import { conjuncts } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import { and, type Expression, type Formula, not, type Operator } from "../pddl/syntax.js";
import { toDigits } from "../support/digits.js";
import { rounded } from "../support/odds.js";
import { listOf } from "../support/prose.js";

// A literal is confirmed only once each likely rival has been refuted. These find the rivals that have not.

/** A precondition is confirmed from this chance of being needed, and another is named as its rival from that. */
const NEED = { confirmed: 0.95, rival: 0.02 };
const MOST_RIVALS = 3;
const STANDARD_ERRORS = 2;
/** So many different steps must have been foreseen by a rule of the agent's own that has conditions, since its rivals are too many to name. */
const STEPS_TO_CONFIRM = 8;

/** What keeps a literal from being confirmed. */
export interface Ambiguity {
  /** What would fit the same steps in its place. */
  readonly rivals: readonly string[];
  /** The situation in which a step would tell them apart. */
  readonly test: string;
}

/** The values between which the evidence puts the number in a comparison. An end that no step has shown is absent. */
export interface BoundInterval {
  /** The quantity that is compared with it. */
  readonly quantity: string;
  /** The furthest value at which the step worked, and the nearest at which it was refused. */
  readonly worked?: number;
  readonly refused?: number;
}

/** Knows the rivals of one operator's literals. */
export class Rivals {
  readonly #task: LearningTask;
  readonly #posterior: PreconditionPosterior;

  constructor(
    private readonly operator: Operator,
    private readonly context: LearningContext,
    inquiry: Inquiry,
    period: Period,
  ) {
    this.#task = new LearningTask(context, withoutChance(operator), "effect", [], period);
    this.#posterior = inquiry.posteriorOf(operator);
  }

  /** Nothing if no likely rival is left, or if no refusal has turned on the condition. */
  ofCondition(part: Formula, isGuess: boolean): Ambiguity | undefined {
    const { open, odds, isUntried } = this.#posterior;
    const own = open.findIndex(({ text }) => text === printFormula(part));
    if (own < 0 || isUntried) return undefined;
    const { worked, refused } = this.intervalOf(part) ?? {};
    if (worked !== undefined && refused !== undefined) return this.ofBound(part);
    const isNeeded = (i: number): boolean => odds.ofNeed(i) >= NEED.confirmed;
    // A tighter or looser form of one comparison is no other reason for a refusal.
    const isKin = (i: number): boolean => isWeaker(part, open[i].formula) || isWeaker(open[i].formula, part);
    const clause = odds.clauses.find(
      (members) => members.includes(own) && !members.some((i) => isNeeded(i) && !isKin(i)),
    );
    const rivals = (clause ?? [])
      .filter((i) => i !== own && !isKin(i) && odds.ofNeed(i) >= NEED.rival)
      .sort((a, b) => odds.ofNeed(b) - odds.ofNeed(a))
      .slice(0, MOST_RIVALS)
      .map((i) => open[i].text);
    if (rivals.length === 0)
      return isGuess ? (this.#ofAlternative(part) ?? this.#ofElaborate(conditionRule(part))) : undefined;
    return {
      rivals,
      test: `${printFormula(part)} is false, and ${listOf(rivals)} ${rivals.length > 1 ? "are" : "is"} true`,
    };
  }

  /**
   * A fixed fact may be one of several that would each do, as a road and a bridge both lead somewhere. No step makes such
   * facts true, so the others may never have come up.
   */
  #ofAlternative(part: Formula): Ambiguity | undefined {
    const { operator } = this;
    const { model, given, evidence } = this.context;
    const changeable = changeableIn(model);
    if (part.kind !== "atom" || changeable.has(part.predicate)) return undefined;
    const others = conjuncts(operator.precondition).filter((each) => each !== part);
    const turnsOnIt = testOf(and([...others, not(part)]), operator);
    const refusals = evidence.of(operator.name).filter((each) => !isPossible(each) && turnsOnIt(each));
    // The draft's own word for it is what the learned fact has replaced.
    const written = given.operators.flatMap((each) => (each.name === operator.name ? [...textsOfParts(each)] : []));
    const alternatives = this.#task.vocabulary
      .atomsOver(operator.parameters)
      .filter(({ predicate, args }) => predicate !== part.predicate && args.join() === part.args.join())
      .filter(({ predicate }) => predicate !== "=" && !changeable.has(predicate))
      .filter((each) => !written.includes(printFormula(each)) && !refusals.some(testOf(each, operator)))
      .slice(0, MOST_RIVALS)
      .map(printFormula);
    if (alternatives.length === 0) return undefined;
    return {
      rivals: alternatives.map((each) => `(or ${printFormula(part)} ${each})`),
      test: `${printFormula(part)} is false, and ${alternatives[0]} is true`,
    };
  }

  /** For a comparison with a number, if a success and a refusal leave much room for it. */
  ofBound(part: Formula): Ambiguity | undefined {
    const { quantity, worked, refused } = this.intervalOf(part) ?? {};
    if (worked === undefined || refused === undefined) return undefined;
    const [low, high] = [worked, refused].sort((a, b) => a - b);
    return isNarrow(low, high) ? undefined : { rivals: [], test: `${quantity} is between ${low} and ${high}` };
  }

  /** For a comparison with a number. */
  intervalOf(part: Formula): BoundInterval | undefined {
    const { operator } = this;
    const shape = inequalityOf(part);
    const isPlain = part.kind === "comparison" && [part.left, part.right].some((side) => typeof side === "number");
    if (!shape || !isPlain) return undefined;
    const othersHold = testOf(and(conjuncts(operator.precondition).filter((each) => each !== part)), operator);
    const steps = this.context.evidence.of(operator.name).filter((each) => this.#task.weightOf(each) > 0);
    const { low, high } = gapOf(shape, operator, {
      successes: steps.filter(isPossible),
      refusals: steps.filter((each) => !isPossible(each) && othersHold(each)),
    });
    const sign = shape.addends.every(({ factor }) => factor < 0) ? -1 : 1;
    const shown = (value: number): number | undefined => (Number.isFinite(value) ? sign * value + 0 : undefined);
    const quantity = printExpression(
      expressionOf(shape.addends.map((each) => ({ ...each, factor: sign * each.factor }))),
    );
    return Number.isFinite(low) || Number.isFinite(high)
      ? { quantity, worked: shown(high), refused: shown(low) }
      : undefined;
  }

  #seen(clause: EffectClause, kind: "hits" | "fails"): Instance[] {
    return this.#task.replay
      .recordOf(effectRule([clause]))
      [kind].filter(({ within }) => this.#task.weightOf(within) > 0);
  }

  /** Whether another effect would account for all that one does. */
  #ties(rival: EffectClause, clause: EffectClause): boolean {
    const theirs = new Set(this.#seen(rival, "hits"));
    return (
      possibleClauses(this.operator).every((each) => printClauses([each]) !== printClauses([rival])) &&
      this.#seen(clause, "hits").every((each) => theirs.has(each)) &&
      this.#seen(rival, "fails").length <= this.#seen(clause, "fails").length
    );
  }

  /** For a plain effect: the same on other parameters, where one object has always filled both. */
  ofHead(clause: EffectClause): Ambiguity | undefined {
    const [first] = isGuarded(clause) ? [] : this.#seen(clause, "hits");
    const heads = first
      ? headsFor(this.#task, first).filter((each) => !isGuarded(each) && this.#ties(each, clause))
      : [];
    if (heads.length === 0) return undefined;
    const at = clause.atom.args.findIndex((term, i) => term !== heads[0].atom.args[i]);
    const rivals = heads.slice(0, MOST_RIVALS).map((each) => printClauses([each]));
    return { rivals, test: `${clause.atom.args[at]} and ${heads[0].atom.args[at]} are different objects` };
  }

  /** For an effect that has been seen at work. */
  ofEffect(clause: EffectClause, isGuess: boolean): Ambiguity | undefined {
    if (!isGuarded(clause) || !isGuess) return this.ofHead(clause);
    const [task, own] = [this.#task, this.#seen(clause, "hits")];
    const scope = [...this.operator.parameters, ...clause.variables];
    const examples =
      scopeOf(task, clause).length === scope.length ? own.flatMap((each) => exampleFor(task, clause, each) ?? []) : [];
    const features =
      examples.length > 0 && clause.conditions.length > 0 ? featuresOver(task.vocabulary, scope, "literal") : [];
    const standing = features.filter(({ holds }) => examples.every(({ scene, args }) => holds(scene, args)));
    for (const [i, condition] of clause.conditions.entries()) {
      const others = standing.filter(({ formula }) =>
        this.#ties({ ...clause, conditions: clause.conditions.with(i, formula) }, clause),
      );
      if (others.length === 0) continue;
      const shown = others.slice(0, MOST_RIVALS).map(({ formula }) => formula);
      return {
        rivals: shown.map((each) => printClauses([{ ...clause, conditions: clause.conditions.with(i, each) }])),
        test: `just one of ${printFormula(condition)} and ${printFormula(shown[0])} is true`,
      };
    }
    return this.#ofElaborate(effectRule([clause]));
  }

  /** For an update of the agent's own. */
  ofUpdate(clause: UpdateClause): Ambiguity | undefined {
    return this.ofAmount(clause) ?? this.#ofElaborate(updateRule(clause));
  }

  /** The amounts that noise leaves possible, or else those that have been equal to an update's in every step. */
  ofAmount(clause: UpdateClause): Ambiguity | undefined {
    const { examples, vocabulary, noise } = this.#task;
    const { parameters } = this.operator;
    if (isGuarded(clause) || examples.length === 0) return undefined;
    const { amount, fluent: target } = clause.update;
    const withAmount = (other: Expression): string =>
      printUpdate({ ...clause, update: { ...clause.update, amount: other } });
    // A change is the difference of two readings.
    const margin = toDigits(
      STANDARD_ERRORS * noiseOf(noise, target.name) * Math.sqrt(2 / this.#task.weigh(examples)),
      1,
    );
    if (margin > 0 && typeof amount === "number" && !isNarrow(amount - margin, amount + margin))
      return {
        rivals: [amount - margin, amount + margin].map((each) => withAmount(rounded(each))),
        test: `${printExpression(target)} can be read many more times`,
      };
    const valuesOf = (expression: Expression): number[] => examples.map(gaugeOf(expression, parameters));
    const own = valuesOf(amount);
    const twins = [own[0], ...fluentsOver(vocabulary, parameters)]
      .filter((each) => printExpression(each) !== printExpression(amount) && valuesOf(each).join() === own.join())
      .slice(0, MOST_RIVALS);
    if (twins.length === 0) return undefined;
    return {
      rivals: twins.map(withAmount),
      test: `${printExpression(amount)} and ${printExpression(twins[0])} differ`,
    };
  }

  #ofElaborate(rule: ModelRule): Ambiguity | undefined {
    const { model, evidence, findings } = this.context;
    if (
      !isElaborate(rule) ||
      foreseenSteps(model, evidence, this.operator.name, noiseIn(findings)).length >= STEPS_TO_CONFIRM
    )
      return undefined;
    return {
      rivals: ["other conditions"],
      test: "the facts differ from those of its few steps so far",
    };
  }
}
