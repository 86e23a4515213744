import { type DurationHypothesis, durationsOf } from "../learning/durations/duration-posterior.js";
import { foreseenSteps } from "../learning/evidence/errors.js";
import { siblingsOf, testOf } from "../learning/evidence/experience.js";
import { textsOfParts } from "../learning/explorers/candidates.js";
import type { Inquiry } from "../learning/explorers/inquiry.js";
import type { PreconditionPosterior } from "../learning/explorers/precondition-posterior.js";
import { noiseIn } from "../learning/model/findings.js";
import { guessesIn, isElaborate, type ModelRule, rulesIn, rulesOf } from "../learning/model/rules.js";
import { ALL_TIME, type LearningContext } from "../learning/model/task.js";
import { consumptionBy } from "../learning/numbers/bounds.js";
import { meaningOf } from "../learning/numbers/inequality.js";
import { differences } from "../learning/posterior/differences.js";
import { DURATION_CODE, RATE_COUNTS, RISK_ODDS, STEPS_TO_SHOW } from "../learning/priors.js";
import type { Scene } from "../logic/join.js";
import { Query } from "../logic/query.js";
import type { Tuple } from "../logic/relation.js";
import { stepOf } from "../logic/step.js";
import { durationIn, hasDuration, usualDuration } from "../logic/time/durations.js";
import { hasEffect, isEmpty, updatesOf } from "../pddl/clauses.js";
import { conjuncts, negate } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import { actionNameOf, isAction, isSnap, momentOf } from "../pddl/snaps.js";
import { and, type Formula, type Operator } from "../pddl/syntax.js";
import { groupBy, maxBy, sum, uniqueBy } from "../support/collections.js";
import { Rivals } from "./rivals.js";
import type { ProblemState } from "./sample.js";

// The ways in which an operator may still be wrong, though it fits every step. The precondition posterior gives those
// that it has models for. For the rest there is only the run of steps that were foreseen.

/** How many steps are looked at in one state: of those that the model allows, and of those that one conjunct forbids. */
const STEPS = { allowed: 12, forbidden: 4 };
/** A conjunct that is this likely to be needed is taken as needed. */
const FIRM = 0.999;
/** Even where every step has been tried, what is not reported may differ the next time. */
const LEAST_UNTRIED = 0.25;
/** Steps that are chosen to differ rule out an unknown rule faster than random ones would. The power was fitted with the odds. */
const FADING = 1.5;

export type RiskKind = keyof typeof RISK_ODDS;

/** One way in which a model may be wrong. */
export interface Risk {
  readonly kind: RiskKind;
  /** How much of it there is, in the unit of its kind. */
  readonly weight: number;
  /** What would remove it, as the words after "To raise that,". */
  readonly remedy: string;
}

/** What a model is assessed by. */
export interface AssessmentInputs extends LearningContext {
  readonly inquiry: Inquiry;
}

/** A step in a sampled state, with the open candidates that are false. */
interface SampledStep extends ProblemState {
  readonly scene: Scene;
  readonly args: Tuple;
  readonly unmet: readonly number[];
}

const oddsOf = (chance: number): number => chance / Math.max(1 - chance, 1 - FIRM);

/** The chance that so many steps would all miss a rule that shows only now and then. */
const overlooked = (steps: number): number => STEPS_TO_SHOW / (STEPS_TO_SHOW + steps);

class OperatorRisks {
  readonly #posterior: PreconditionPosterior;
  readonly #given: Operator;
  readonly #allowed: readonly SampledStep[];
  /** The rules that the draft lacks. */
  readonly #guesses: readonly ModelRule[];

  /**
   * @param flawRate How often the draft's operators have turned out wrong.
   * @param elaborateShare How many of the model's have more than plain literals. A world with some such rules may have more.
   */
  constructor(
    private readonly operator: Operator,
    private readonly grounds: AssessmentInputs,
    private readonly states: readonly ProblemState[],
    private readonly flawRate: number,
    private readonly elaborateShare: number,
  ) {
    this.#posterior = grounds.inquiry.posteriorOf(operator);
    this.#given = grounds.given.operators.find(({ name }) => name === operator.name) as Operator;
    this.#guesses = guessesIn(operator, this.#given);
    this.#allowed = this.#stepsWhere(conjuncts(operator.precondition), STEPS.allowed);
  }

  get #action(): string {
    return actionNameOf(this.operator.name);
  }

  #timed(condition: string): string {
    return isSnap(this.operator) ? `(${momentOf(this.operator.name)} ${condition})` : condition;
  }

  /** Each of those that are `shared` is the weight that the risk would have if it were in this operator. */
  find(): { own: Risk[]; shared: Risk[] } {
    const { name } = this.operator;
    const { evidence, model, findings } = this.grounds;
    if (!evidence.hasWorked(name) || !(isSnap(this.operator) || hasEffect(this.operator)))
      return { own: [this.#ofUnused()], shared: [] };
    const foreseen = foreseenSteps(model, evidence, name, noiseIn(findings));
    const untried = this.#untriedShare(this.#allowed);
    // A step that is taken again tests only what the world does not report.
    const steps =
      untried > LEAST_UNTRIED ? foreseen.length : sum(foreseen.map(({ occurrences }) => occurrences.length));
    const unknown = overlooked(steps) * untried;
    const remedy =
      untried > LEAST_UNTRIED
        ? `try ${this.#action} in more situations`
        : `give more problems in which ${this.#action} can be taken`;
    const conditions = conjuncts(this.operator.precondition).flatMap((part) => this.#ofCondition(part));
    const elaborate = this.#guesses.filter(isElaborate);
    return {
      own: [
        this.#ofMissingCondition(),
        ...conditions.filter(({ kind }) => kind !== "missing-alternative"),
        ...(momentOf(name) === "over all" ? [] : this.#ofEffects()),
        ...this.#ofChance(),
        ...this.#ofDuration(),
        ...this.#ofTies(),
        {
          kind: "unread-effect",
          // A change shows only if the atom was read both before and after it.
          weight: (1 - evidence.observed ** 2) ** evidence.takenOf(name),
          remedy: `record more steps of ${this.#action}, or more of each state`,
        },
        { kind: "elaborate-guess", weight: elaborate.length * unknown, remedy },
      ],
      shared: [
        { kind: "unknown-rule", weight: unknown ** FADING, remedy },
        { kind: "unknown-case", weight: unknown ** 2 * this.elaborateShare, remedy },
        ...conditions.filter(({ kind }) => kind === "missing-alternative"),
      ],
    };
  }

  #stepsWhere(parts: readonly Formula[], most: number): SampledStep[] {
    const query = new Query(and(parts), [], this.operator.parameters);
    const [action, test] = [this.#action, new Query(and(parts), this.operator.parameters)];
    return this.states.flatMap(({ state, universe, running = [] }) => {
      const scene = this.grounds.inquiry.sceneOf(state, universe);
      // Only a step that is running has a course and an end.
      const found = isAction(this.operator)
        ? query.solutions(scene, [], most).filter((args) => hasDuration(this.operator, scene, args))
        : running.flatMap(({ operator, args }) => (operator === action && test.holds(scene, args) ? [args] : []));
      return found.map((args) => ({ state, universe, scene, args, unmet: this.#posterior.unmetBy(scene, args) }));
    });
  }

  #untriedShare(steps: readonly SampledStep[]): number {
    const untried = steps.filter(
      ({ args, state }) => !this.grounds.evidence.find(stepOf(this.operator.name, args), state),
    );
    return Math.max(LEAST_UNTRIED, untried.length / (steps.length || 1));
  }

  #ofUnused(): Risk {
    const { name } = this.operator;
    const hasFailed = this.grounds.evidence.of(name).some(({ occurrences }) => occurrences[0].surprising);
    if (this.grounds.evidence.hasWorked(name))
      return {
        kind: "no-effect",
        weight: overlooked(this.grounds.evidence.of(name).length),
        remedy: `try ${this.#action} elsewhere, since it has never changed anything`,
      };
    if (hasFailed || !(isSnap(this.operator) || hasEffect(this.operator)) || this.#guesses.length > 0)
      return {
        kind: "never-worked",
        weight: 1,
        remedy: `give a better draft of ${this.#action}, or a problem in which it is easy to take`,
      };
    return this.#allowed.length > 0
      ? { kind: "untried", weight: this.flawRate, remedy: `try ${this.#action}, which has never been taken` }
      : { kind: "unreachable", weight: this.flawRate, remedy: `give a problem in which ${this.#action} can be taken` };
  }

  #ofMissingCondition(): Risk {
    const { odds, open } = this.#posterior;
    const unmet = [...new Set(this.#allowed.flatMap((each) => each.unmet))].filter((i) => !("kind" in open[i]));
    const likeliest = maxBy(unmet, (i) => odds.ofNeed(i));
    return {
      kind: "missing-condition",
      weight: oddsOf(1 - odds.ofSuccess(unmet.sort((a, b) => a - b))) * this.flawRate,
      remedy: `try ${this.#action} where ${this.#timed(open[likeliest ?? 0]?.text)} is false`,
    };
  }

  #ofCondition(part: Formula): Risk[] {
    const { operator } = this;
    const { odds, open } = this.#posterior;
    const needOf = (formula: Formula): number => {
      const i = open.findIndex(({ text }) => text === printFormula(formula));
      return i < 0 ? 0 : odds.ofNeed(i);
    };
    const others = conjuncts(operator.precondition).filter((each) => each !== part);
    const [isFalse, othersHold] = [negate(part), and(others)].map((each) => testOf(each, operator));
    const refusals = this.grounds.evidence.of(operator.name).filter((each) => isFalse(each) && othersHold(each));
    const remedy = `try ${this.#action} where ${this.#timed(printFormula(part))} is false`;
    const alone = this.#stepsWhere([...others, negate(part)], 1);
    // A world that lists its steps would have listed one such in any cycle.
    const lists = refusals.some(({ listed }) => listed === false) ? this.grounds.evidence.cyclesOf() : 0;
    // These steps were chosen to differ, so they tell more than as many taken at random.
    const weight = (overlooked(2 * refusals.length + lists) ** 2 * this.#untriedShare(alone)) ** FADING;
    const alternative: Risk = { kind: "missing-alternative", weight, remedy };
    if (needOf(part) > FIRM && refusals.length > 0) return [alternative];
    const isGuess = !textsOfParts(this.#given).has(printFormula(part));
    // Conditions that are always false together may all be needless.
    const steps = this.#stepsWhere([...others.filter((each) => needOf(each) > FIRM), negate(part)], STEPS.forbidden);
    const chance = Math.max(0, ...[...steps, ...alone].map(({ unmet }) => odds.ofSuccess(unmet)));
    const risks: Risk[] = [
      isGuess
        ? { kind: isEmpty(this.#given) ? "needless-presumption" : "needless-guess", weight: chance, remedy }
        : { kind: "needless-condition", weight: oddsOf(chance) * this.flawRate, remedy },
    ];
    if (alone.length > 0) return [...risks, alternative];
    const elsewhere = `give a problem in which ${this.#action} can be tried where ${this.#timed(printFormula(part))} is false`;
    return isGuess ? [...risks, { kind: "untestable-guess", weight: 1 - needOf(part), remedy: elsewhere }] : risks;
  }

  #ofEffects(): Risk[] {
    const posterior = this.#posterior;
    const unshown = uniqueBy(
      this.#allowed.flatMap(({ unmet, args }) => posterior.unshownAmong(unmet, args)),
      ({ text }) => text,
    );
    const cases = posterior.untestedCases.filter(({ holds }) =>
      this.#allowed.some(({ scene, args }) => holds(scene, args)),
    );
    return [
      ...unshown.map(
        ({ text, isWritten }): Risk => ({
          kind: isWritten ? "unseen-effect" : "missing-effect",
          weight: this.flawRate,
          remedy: `take ${this.#action} where ${text} is false`,
        }),
      ),
      ...cases.map(({ text }): Risk => {
        const isGuess = this.#guesses.some((each) => text.includes(each.text));
        return {
          kind: isGuess ? "unseen-guess" : "unseen-case",
          weight: isGuess ? 1 : this.flawRate,
          remedy: `take a step ${text}`,
        };
      }),
    ];
  }

  /** Another problem may well tell apart what these cannot: the values near a bound, two parameters that were always one object, or two amounts. */
  #ofTies(): Risk[] {
    const { operator } = this;
    const rivals = new Rivals(operator, this.grounds, this.grounds.inquiry, ALL_TIME);
    const weightOf = (text: string): number => (this.#guesses.some((each) => each.text === text) ? 1 : this.flawRate);
    const consumed = updatesOf(operator).map((each) => meaningOf(consumptionBy(each) ?? and([])));
    const bounds = conjuncts(operator.precondition).flatMap((part) => {
      const test = consumed.includes(meaningOf(part)) ? undefined : rivals.ofBound(part)?.test;
      return test ? { test, weight: weightOf(printFormula(part)) } : [];
    });
    const effects = rulesIn(this.#guesses, "effect").flatMap(({ clauses: [clause] }) => {
      const test = rivals.ofHead(clause)?.test;
      return test ? { test, weight: 1 } : [];
    });
    const amounts = rulesIn(this.#guesses, "update").flatMap(({ clause }) => {
      const test = rivals.ofAmount(clause)?.test;
      return test ? { test, weight: 1 } : [];
    });
    return [...bounds, ...effects, ...amounts].map(({ test, weight }) => ({
      kind: "tie",
      weight,
      remedy: `give a problem in which ${this.#action} can be tried where ${test}`,
    }));
  }

  /** The other durations that fit the timings, and that some step in these problems would tell from the model's. */
  #ofDuration(): Risk[] {
    const { operator } = this;
    if (!operator.duration) return [];
    const { hypotheses, shares, timings } = durationsOf(this.grounds, operator.name);
    const remedy = `time more steps of ${this.#action}`;
    if (timings.every(({ isCut }) => isCut))
      return [{ kind: "untried", weight: this.flawRate, remedy: `${remedy}, in a world with a clock` }];
    const isRival = ({ duration }: DurationHypothesis): boolean =>
      this.#allowed.some(({ scene, args }) => {
        const [ours, theirs] = [operator, { ...operator, duration }].map((each) =>
          usualDuration(durationIn(each, scene, args)),
        );
        return Math.abs(ours - theirs) > DURATION_CODE.rounding * ours;
      });
    return [{ kind: "rival-duration", weight: oddsOf(sum(shares.filter((_, i) => isRival(hypotheses[i])))), remedy }];
  }

  /** Only a step that has gone both ways in one state shows chance. A rule beyond the model's words would not. */
  #ofChance(): Risk[] {
    const { name, chance } = this.operator;
    if (!chance || this.#given.chance) return [];
    const twice = this.grounds.evidence
      .of(name)
      .filter((each) => each.after && siblingsOf(each).some(({ after }) => after));
    return [
      {
        kind: "unproven-chance",
        weight: overlooked(twice.length),
        remedy: `take ${this.#action} again in the same states`,
      },
    ];
  }
}

/** The risks of a model's own `operators`, on problems that reach these states. */
export function risksOf(
  operators: readonly Operator[],
  grounds: AssessmentInputs,
  states: readonly ProblemState[],
): Risk[] {
  const { evidence, given } = grounds;
  const worked = operators.filter(({ name }) => evidence.hasWorked(name));
  const flawed = worked.filter((each) => {
    const written = given.operators.find(({ name }) => name === each.name) as Operator;
    return differences(written, each).length > 0;
  });
  const { hits, misses } = RATE_COUNTS.flaw;
  const flawRate = (flawed.length + hits) / (worked.length + hits + misses);
  const elaborate = operators.filter((each) =>
    [...rulesOf(each, "precondition"), ...rulesOf(each, "effect")].some(isElaborate),
  );
  const found = operators.map((each) =>
    new OperatorRisks(each, grounds, states, flawRate, elaborate.length / operators.length).find(),
  );
  // A world has few rules of a kind that no likely model has, however many operators it has.
  const shared = [
    ...groupBy(
      found.flatMap((each) => each.shared),
      ({ kind }) => kind,
    ).values(),
  ].map((own) => ({
    ...(maxBy(own, ({ weight }) => weight) as Risk),
    weight: sum(own.map(({ weight }) => weight)) / own.length,
  }));
  return [...found.flatMap(({ own }) => own), ...shared].filter(({ weight }) => weight > 0);
}

/** The chance that none of some risks is real. Those of one kind share an unknown rate, so each further one adds less. */
export function chanceOfNone(risks: readonly Risk[]): number {
  return [...groupBy(risks, ({ kind }) => kind)].reduce(
    (chance, [kind, own]) => chance / (1 + RISK_ODDS[kind] * sum(own.map(({ weight }) => weight))),
    1,
  );
}
