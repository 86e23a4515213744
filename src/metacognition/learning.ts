import { mayTry } from "../cognition/goals/keep-to-limits.js";
import { observedIn } from "../cognition/hindsight.js";
import type { Mind } from "../cognition/mind.js";
import { namesItsActor } from "../cognition/model-views.js";
import { nextExperiment } from "../cognition/open-world/next-experiment.js";
import { foreseenSteps } from "../learning/evidence/errors.js";
import type { Evidence } from "../learning/evidence/evidence.js";
import { type Experience, siblingsOf } from "../learning/evidence/experience.js";
import { hadNoEffect, isPossible } from "../learning/evidence/transition.js";
import type { Finder } from "../learning/explorers/best-step.js";
import { checksOf, type Doubt, doubtsIn } from "../learning/explorers/doubts.js";
import { gapsIn } from "../learning/explorers/gaps.js";
import { hopesFor } from "../learning/explorers/hopes.js";
import { OverlapFinder } from "../learning/explorers/overlaps.js";
import { LAST_RESORT } from "../learning/explorers/precondition-posterior.js";
import { mayRestOnMisreading, TRIES_TO_CONFIRM } from "../learning/explorers/retries.js";
import { type Survey, survey } from "../learning/explorers/survey.js";
import type { Assignment, Learner } from "../learning/learner.js";
import { fitPlans } from "../learning/plans/fit-plans.js";
import { repairBetween } from "../learning/posterior/differences.js";
import { NO_CHANGES } from "../learning/posterior/posterior.js";
import { residualsOf } from "../learning/posterior/residuals.js";
import { type Revision, revisionOf } from "../learning/posterior/revision.js";
import type { Explanations } from "../learning/proposers/all.js";
import { seenStep } from "../learning/proposers/users.js";
import { Dynamics } from "../logic/dynamics.js";
import type { State } from "../logic/state.js";
import type { Step } from "../logic/step.js";
import { expectedDuration } from "../logic/time/whole-steps.js";
import { usualDomain, withoutChance } from "../pddl/chance.js";
import { isEmpty } from "../pddl/clauses.js";
import { printFormula, printOperator } from "../pddl/print.js";
import { parseOperator } from "../pddl/read-domain.js";
import { isAction, isSnap, type Snaps, snapsOf } from "../pddl/snaps.js";
import type { Operator } from "../pddl/syntax.js";
import { sum } from "../support/collections.js";
import { guard } from "../support/plug-in.js";
import type { Random } from "../support/random.js";
import { finish, paced } from "../support/work.js";
import { LAST_HOPE } from "./actions/explorers.js";
import { nextInventionTest } from "./invention-tests.js";
import type { Learning, SurveyOptions } from "./meta-action.js";

/** An operator that has never worked is given up after this many refusals, and some more for each other that has. */
const REFUSALS = { first: 120, more: 8 };

/** A survey for experiments that are worth this much is one of several. It gets only a share of the budget, as one for coverage does. */
const CHOOSY_WORTH = 0.3;
const SHARES = { choosy: 0.2, coverage: 0.15, here: 0 };

function builtInRevision(
  { knowledge, settings }: Mind,
  explanations: Explanations,
  operator: Operator,
): Promise<Revision> {
  return paced(revisionOf(knowledge.posteriorWith(explanations), operator), settings.hypotheses);
}

function assignmentFor(mind: Mind, explanations: Explanations, operator: Operator): Assignment {
  const { prior, evidence } = mind.knowledge;
  return {
    given: usualDomain(prior.domain),
    operator: withoutChance(operator),
    experiences: evidence.triesOf(operator.name).map(seenStep),
    budget: mind.settings.hypotheses,
    builtIn: async () => withoutChance((await builtInRevision(mind, explanations, operator)).operator),
  };
}

/** What a user's learner returns is read back as PDDL, so that a word the model lacks is an error now and not later. */
function usersRevision(mind: Mind, explanations: Explanations, learner: Learner, current: Operator): Promise<Revision> {
  return guard(`the learner "${learner.name}"`, async () => {
    const operator = await learner.revise(assignmentFor(mind, explanations, current));
    if (operator?.name !== current.name || operator.parameters?.length !== current.parameters.length)
      throw new Error(`it must return the operator ${current.name}, with ${current.parameters.length} parameters`);
    parseOperator(printOperator(operator), mind.model, "its operator");
    const repair = repairBetween(withoutChance(current), operator);
    return {
      operator: repair || operator.chance ? operator : current,
      changes: NO_CHANGES,
      repair,
      odds: operator.chance && [],
    };
  });
}

function isGivenUp({ name }: Operator, { knowledge: { model, evidence } }: Mind): boolean {
  const most = REFUSALS.first + REFUSALS.more * model.operators.filter((each) => evidence.hasWorked(each.name)).length;
  return evidence.cyclesOf(name) >= most && !evidence.ledgerOf(name).some(isPossible);
}

function doubtsAbout(operator: Operator, mind: Mind, explanations: Explanations): Doubt[] {
  const { learner, knowledge } = mind;
  if (learner?.doubts)
    return guard(`the learner "${learner.name}"`, () => [
      ...(learner.doubts?.(assignmentFor(mind, explanations, operator)) ?? []),
    ]);
  const { inquiry } = knowledge;
  return isGivenUp(operator, mind) || isEmpty(operator) ? [] : doubtsIn(inquiry.posteriorOf(operator));
}

/** A refusal may have been chance, doing nothing a slip, and a forbidden success a wrong reading. */
function isWorthRepeating(known: Experience, { knowledge: { evidence, findings, model } }: Mind): boolean {
  const { after, listed, situation, before, step, universe } = known;
  if (situation.streak >= TRIES_TO_CONFIRM || listed === false) return false;
  if (!after) return true;
  if (hadNoEffect(known) && findings.slipRate > 0) return siblingsOf(known).length === 0;
  return mayRestOnMisreading(known, evidence, findings) && !new Dynamics(model, universe).admits(before, step);
}

/** The steps that the world keeps refusing though the model allows them. No way to an experiment leads through one. */
function avoidedSteps({ knowledge: { evidence, model }, working }: Mind): Set<string> {
  const stubborn = model.operators
    .flatMap(({ name }) =>
      evidence.ledgerOf(name).filter(({ after, situation }) => !after && situation.streak >= TRIES_TO_CONFIRM),
    )
    .filter(({ situation }) => situation.experiences.length === 1)
    .filter(({ universe, before, step }) => new Dynamics(model, universe).admits(before, step));
  return new Set([...(working.avoided ?? []), ...stubborn.map(({ step }) => step.text)]);
}

/** @param isNear Whether the step is to be taken on the spot, which costs so little that no operator is given up. */
function finderFor(operator: Operator, mind: Mind, least: number, isNear: boolean): Finder | undefined {
  const { inquiry, evidence } = mind.knowledge;
  const isUncharted = inquiry.isUncharted(operator);
  if (least === LAST_HOPE)
    return isLost(operator.name, evidence) || isUncharted ? inquiry.firstSuccessOf(operator) : undefined;
  if (isUncharted) return isNear || !isGivenUp(operator, mind) ? inquiry.firstSuccessOf(operator) : undefined;
  const posterior = inquiry.posteriorOf(operator);
  return isNear || (posterior.isUntried ? !isGivenUp(operator, mind) : least >= LAST_RESORT)
    ? inquiry.finderFor(posterior, least)
    : undefined;
}

/** In a task with time, what only steps that overlap can show. */
function overlapFinders(mind: Mind, tested: readonly Operator[], least: number, random: Random): Finder[] {
  const { working, knowledge, dynamics, own, limits, senses } = mind;
  if (!working.clock || least === LAST_HOPE) return [];
  const context = {
    dynamics,
    inquiry: knowledge.inquiry,
    evidence: knowledge.evidence,
    random,
    partners: working.clock.isSerial || limits.constraints.length > 0 ? [] : own.operators.filter(isAction),
    mayTry: (step: Step, state: State) => mayTry(mind, step, state),
    tried: senses.stopwatch.experiments,
  };
  return tested.flatMap(({ name, duration }) =>
    duration ? new OverlapFinder(snapsOf(mind.model, name) as Snaps, least, context) : [],
  );
}

/** Whether an operator has been refused where the model allowed it, and has never been possible. */
function isLost(name: string, evidence: Evidence): boolean {
  const ledger = evidence.ledgerOf(name);
  return !ledger.some(isPossible) && ledger.some(({ occurrences }) => occurrences[0]?.surprising);
}

function surveyFor(
  mind: Mind,
  random: Random,
  { least, protect = [], without = [], aim }: SurveyOptions,
): Promise<Survey> {
  const { knowledge, own, universe, told, self } = mind;
  const dynamics = mind.wary(protect);
  const { inquiry, evidence } = knowledge;
  const { world } = mind.state;
  const isSafe = (state: State): boolean => protect.every((goal) => dynamics.holds(goal, state));
  evidence.sorts.absorb(world);
  const operators = own.operators.filter(isAction).map(({ name }) => mind.dynamics.operator(name) as Operator);
  const shared = operators.filter((each) => namesItsActor(each, mind.model, told.team)).map(({ name }) => name);
  const worked = own.operators.filter(({ name }) => evidence.hasWorked(name));
  const tested = operators.filter(({ name }) => !without.includes(name));
  const finders =
    aim === "coverage"
      ? tested
          .toSorted((a, b) => evidence.cyclesOf(a.name) - evidence.cyclesOf(b.name))
          .flatMap((each) =>
            evidence.hasWorked(each.name)
              ? (inquiry.coverageOf(each, mind.working.applicable !== undefined) ?? [])
              : [],
          )
      : [
          ...tested.flatMap((each) => finderFor(each, mind, least, aim === "here") ?? []),
          ...overlapFinders(mind, tested, least, random),
        ];
  const share = aim ? SHARES[aim] : least > CHOOSY_WORTH ? SHARES.choosy : 1;
  // Nothing matters as much as an operator's first success.
  const patience = finders.some(({ isUntried }) => isUntried) ? 1 : inquiry.patienceAt(least);
  const vantage = {
    least,
    state: world,
    dynamics,
    operators: worked,
    random,
    listed: mind.working.applicable?.map((text) => mind.stepOf(text)),
    sceneOf: (state: State) => inquiry.sceneOf(state, universe),
    isSafe,
    cache: inquiry.cacheFor(universe, [self, knowledge.looks.isTerse, ...protect.map(printFormula)].join()),
    versionOf: (name: string) => evidence.versionOf(name),
    avoided: avoidedSteps(mind),
  };
  return paced(
    survey(finders, share, patience, {
      ...vantage,
      mayTry(step, state) {
        if (knowledge.looks.isTerse && evidence.hasWorked(step.operator) && dynamics.force(state, step).equals(state))
          return false;
        const operator = mind.dynamics.operator(step.operator) as Operator;
        // Its refusal would say nothing of any condition.
        if (
          operator.duration &&
          evidence.hasWorked(step.operator) &&
          expectedDuration(dynamics, state, step) === undefined
        )
          return false;
        const known = evidence.find(step, state);
        const isOpen = !known || known.listed === true || aim === "coverage" || isWorthRepeating(known, mind);
        return (
          isOpen &&
          (!shared.includes(step.operator) || step.args[0] === self) &&
          mayTry(mind, step, state) &&
          (protect.length === 0 || isSafe(dynamics.force(state, step)))
        );
      },
    }),
  );
}

/** The agent's learner and its evidence, as meta actions see them. */
export function learningOf(mind: Mind, explanations: Explanations, random: Random): Learning {
  const { knowledge, learner } = mind;
  const { evidence, inquiry } = knowledge;
  const about = <T>(name: string, use: (operator: Operator) => T): T | undefined => {
    const operator = mind.dynamics.operator(name);
    return operator && use(operator);
  };
  return {
    get version(): number {
      return knowledge.versions.length + knowledge.reinventions;
    },
    openExperiment: () => nextExperiment(mind),
    revise: async (name) =>
      about(name, (operator) =>
        learner ? usersRevision(mind, explanations, learner, operator) : builtInRevision(mind, explanations, operator),
      ),
    fitPlans: () => paced(fitPlans(knowledge.posteriorWith(explanations).inputs), mind.settings.hypotheses),
    async survey(options) {
      const found: Survey = learner?.doubts ? { isShallow: true, effort: 0 } : await surveyFor(mind, random, options);
      if (found.experiment?.sequel) mind.senses.stopwatch.experiments.push(found.experiment.purpose);
      inquiry.spend(found.effort, options.aim === "coverage" ? found.experiment?.step.operator : undefined);
      if (found.isLong) inquiry.noteLongSurvey(options.least, found.experiment !== undefined);
      return found;
    },
    testOfInvention: (options) => nextInventionTest(mind, explanations, random, options),
    doubts: (name) => about(name, (operator) => doubtsAbout(operator, mind, explanations)) ?? [],
    gaps: (name) =>
      about(name, (operator) =>
        gapsIn(operator, knowledge.prior.domain, evidence, knowledge.changes.get(name)?.effect.at(-1) ?? 0),
      ) ?? [],
    hopes: (name) =>
      about(name, (operator) => hopesFor(operator, inquiry.givenFor(operator), mind.model, evidence)) ?? [],
    checks: (name) => about(name, (operator) => checksOf(operator, inquiry.givenFor(operator))) ?? [],
    hasTried: (step, state) => evidence.find(step, state) !== undefined,
    timesForeseen: (name) => foreseenSteps(mind.model, evidence, name, knowledge.noise).length,
    hasWorked: (name) => evidence.hasWorked(name),
    hasEvidence: (name) => evidence.versionOf(name) > 0,
    hasSurprised: (name) =>
      evidence.source === "offline" ||
      knowledge.hasOtherModelsEvidence ||
      knowledge.repairs.some(({ operator }) => operator === name) ||
      evidence
        .of(name)
        .some(
          ({ readings, occurrences }) =>
            readings ?? occurrences.some(({ surprising, unexpected }) => surprising || unexpected),
        ),
    hasGuessed: (name) => about(name, (operator) => inquiry.hasGuessed(operator)) ?? false,
    check(name) {
      const residuals =
        about(name, (operator) => finish(residualsOf(knowledge.posteriorWith(explanations).inputs, operator))) ?? [];
      // What is put down to another cause is not the operator's to get right.
      return {
        steps: evidence.cyclesOf(name),
        wrong: sum(residuals.map(({ cause, steps }) => (cause === "unexplained" ? steps : 0))),
      };
    },
    latest() {
      const latest = latestExperience(mind);
      return (
        latest && {
          step: latest.step,
          failed: !latest.after || hadNoEffect(latest),
          confirmed: isConfirmed(latest, mind),
        }
      );
    },
  };
}

function latestExperience(mind: Mind): Experience | undefined {
  const observed = observedIn(mind, mind.state);
  return observed && mind.knowledge.evidence.find(observed.step, observed.before);
}

/** Whether a step has been taken often enough to go by what came of it. A refusal that no literal could account for is likelier to be chance. */
export function isConfirmed(experience: Experience, { retries, knowledge: { inquiry }, dynamics }: Mind): boolean {
  const { step, before, after, situation, universe } = experience;
  const operator = dynamics.operator(step.operator) as Operator;
  // A world says so if a durative step has failed, and only a start can be tried again at once.
  if (isSnap(operator) && (after || !isAction(operator))) return true;
  if (!retries.isConfirmed(experience)) return false;
  if (after || situation.streak >= TRIES_TO_CONFIRM || inquiry.isUncharted(operator)) return true;
  const posterior = inquiry.posteriorOf(operator);
  return posterior.unmetBy(inquiry.sceneOf(before, universe), step.args).some((i) => posterior.odds.ofNeed(i) > 0);
}
