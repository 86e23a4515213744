import { observedIn } from "../cognition/hindsight.js";
import type { Mind } from "../cognition/mind.js";
import { namesItsActor } from "../cognition/model-views.js";
import { sift, soundSteps } from "../learning/causes/sift.js";
import { type Dossier, LAST_RESORT } from "../learning/inquiry/dossier.js";
import { type Doubt, doubtsIn } from "../learning/inquiry/doubts.js";
import { gapsIn } from "../learning/inquiry/gaps.js";
import { type Survey, survey } from "../learning/inquiry/survey.js";
import type { Assignment, Learner } from "../learning/learner.js";
import { fitPlans } from "../learning/plans/fit-plans.js";
import { TRIES_TO_CONFIRM } from "../learning/repair/evidence.js";
import type { Observed } from "../learning/repair/observed.js";
import { hadNoEffect } from "../learning/repair/observed.js";
import { ALL_HISTORY, predicts, type Revision, repairBetween } from "../learning/repair/repair.js";
import type { State } from "../logic/state.js";
import { usualDomain, withoutChance } from "../pddl/chance.js";
import { isNumeric } from "../pddl/numeric.js";
import { printOperator } from "../pddl/print.js";
import { parseOperator } from "../pddl/read-domain.js";
import type { Operator } from "../pddl/syntax.js";
import { guard } from "../support/plug-in.js";
import type { Random } from "../support/random.js";
import { finish, paced } from "../support/work.js";
import type { Learning, SurveyOptions } from "./meta-action.js";

/** An operator that has never worked is given up after this many refusals, and some more for each other that has. */
const REFUSALS = { first: 120, more: 8 };

function builtInRevision({ knowledge, settings }: Mind, operator: Operator): Promise<Revision> {
  return paced(knowledge.derive(operator), settings.hypotheses);
}

function assignmentFor(mind: Mind, operator: Operator): Assignment {
  const { prior, evidence } = mind.knowledge;
  const hasValues =
    isNumeric(mind.model) ||
    evidence.of(operator.name).some(({ before, after = before }) => !before.valuation.equals(after.valuation));
  if (hasValues && !mind.learner?.supports?.includes("numeric-fluents"))
    throw new Error('this model has numeric fluents, and it does not declare supports: ["numeric-fluents"]');
  return {
    given: usualDomain(prior.domain),
    operator: withoutChance(operator),
    experiences: evidence
      .of(operator.name)
      .map(({ step, universe, before, after }) => ({ step, objects: universe.objects, before, after })),
    budget: mind.settings.hypotheses,
    builtIn: async () => withoutChance((await builtInRevision(mind, operator)).operator),
  };
}

/** What a user's learner returns is read back as PDDL, so that a word the model lacks is an error now and not later. */
function usersRevision(mind: Mind, learner: Learner, current: Operator): Promise<Revision> {
  return guard(`the learner "${learner.name}"`, async () => {
    const operator = await learner.revise(assignmentFor(mind, current));
    if (operator?.name !== current.name || operator.parameters?.length !== current.parameters.length)
      throw new Error(`it must return the operator ${current.name}, with ${current.parameters.length} parameters`);
    parseOperator(printOperator(operator), mind.model, "its operator");
    const repair = repairBetween(withoutChance(current), operator);
    return {
      operator: repair || operator.chance ? operator : current,
      horizon: ALL_HISTORY,
      repair,
      odds: operator.chance && [],
    };
  });
}

function isGivenUp({ isUntried, refusals }: Dossier, { knowledge: { model, evidence } }: Mind): boolean {
  return (
    isUntried &&
    refusals >= REFUSALS.first + REFUSALS.more * model.operators.filter(({ name }) => evidence.hasWorked(name)).length
  );
}

function doubtsAbout(operator: Operator, mind: Mind): Doubt[] {
  const { learner, knowledge } = mind;
  if (learner?.doubts)
    return guard(`the learner "${learner.name}"`, () => [...(learner.doubts?.(assignmentFor(mind, operator)) ?? [])]);
  const dossier = knowledge.inquiry.dossierOn(operator);
  return isGivenUp(dossier, mind) ? [] : doubtsIn(dossier);
}

function surveyFor(mind: Mind, random: Random, { least, protect = [], without = [] }: SurveyOptions): Promise<Survey> {
  const { knowledge, own, universe, told, self } = mind;
  const dynamics = mind.wary(protect);
  const { inquiry, evidence } = knowledge;
  const { world } = mind.state;
  const isSafe = (state: State): boolean => protect.every((goal) => dynamics.holds(goal, state));
  evidence.sorts.absorb(world);
  const operators = own.operators.map(({ name }) => mind.dynamics.operator(name) as Operator);
  const shared = operators.filter((each) => namesItsActor(each, mind.model, told.team)).map(({ name }) => name);
  const worked = own.operators.filter(({ name }) => evidence.hasWorked(name));
  const dossiers = operators
    .filter(({ name }) => !without.includes(name))
    .map((each) => inquiry.dossierOn(each))
    .filter((dossier) => (dossier.isUntried ? !isGivenUp(dossier, mind) : least >= LAST_RESORT));
  const vantage = {
    state: world,
    dynamics,
    operators: worked,
    random,
    listed: mind.working.applicable?.map((text) => mind.stepOf(text)),
    sceneOf: (state: State) => inquiry.sceneOf(state, universe),
    isSafe,
  };
  return paced(
    survey(dossiers, least, {
      ...vantage,
      mayTry(step, state) {
        if (knowledge.isWorldTerse && evidence.hasWorked(step.operator) && dynamics.force(state, step).equals(state))
          return false;
        const known = evidence.find(step, state);
        const isOpen =
          !known ||
          known.listed === true ||
          (!known.after && known.streak < TRIES_TO_CONFIRM) ||
          (evidence.reliability.slipRate > 0 &&
            hadNoEffect(known) &&
            !known.displaced &&
            known.streak < TRIES_TO_CONFIRM);
        return (
          isOpen &&
          (!shared.includes(step.operator) || step.args[0] === self) &&
          (protect.length === 0 || isSafe(dynamics.force(state, step)))
        );
      },
    }),
  );
}

/** The agent's learner and its evidence, as meta actions see them. */
export function learningOf(mind: Mind, random: Random): Learning {
  const { knowledge, learner } = mind;
  const { evidence, horizons, inquiry } = knowledge;
  const about = <T>(name: string, use: (operator: Operator) => T): T | undefined => {
    const operator = mind.dynamics.operator(name);
    return operator && use(operator);
  };
  return {
    get version(): number {
      return knowledge.versions.length;
    },
    revise: async (name) =>
      about(name, (operator) => (learner ? usersRevision(mind, learner, operator) : builtInRevision(mind, operator))),
    fitPlans: () => paced(fitPlans(knowledge.model, knowledge.witnesses), mind.settings.hypotheses),
    async survey(options) {
      const found = learner?.doubts ? { isShallow: true, effort: 0 } : await surveyFor(mind, random, options);
      knowledge.effort += found.effort;
      return found;
    },
    doubts: (name) => about(name, (operator) => doubtsAbout(operator, mind)) ?? [],
    gaps: (name) =>
      about(name, (operator) => gapsIn(operator, knowledge.prior.domain, evidence, horizons.get(name)?.effects ?? 0)) ??
      [],
    hasTried: (step, state) => evidence.find(step, state) !== undefined,
    hasWorked: (name) => evidence.hasWorked(name),
    hasEvidence: (name) => evidence.latestOf(name) > 0,
    hasSurprised: (name) =>
      knowledge.repairs.some(({ operator }) => operator === name) ||
      evidence.history.of(name).some(({ unexpected, readings }) => unexpected ?? readings),
    hasGuessed: (name) => about(name, (operator) => inquiry.hasGuessed(operator)) ?? false,
    check(name) {
      const since = Math.max(0, ...Object.values(horizons.get(name) ?? {}));
      const firm = evidence.of(name).filter((each) => each.time >= since && evidence.isConfirmed(each));
      // What is put down to another cause is not the operator's to get right.
      const history: readonly Observed[] =
        evidence.reliability.isClean || !mind.dynamics.operator(name)
          ? firm
          : [
              ...firm.filter(({ after }) => !after),
              ...soundSteps(finish(sift({ ...knowledge.docketFor(name), since }))),
            ];
      return {
        steps: history.length,
        wrong: history.filter((each) => !predicts(knowledge.model, each, evidence.reliability.noise)).length,
      };
    },
    latest() {
      const observed = observedIn(mind, mind.state);
      const latest = observed && evidence.find(observed.step, observed.before);
      if (!latest) return undefined;
      const { step, before, after, streak, universe } = latest;
      // A refusal that no literal could account for is likelier to be chance.
      const isOdd = (): boolean => {
        const dossier = inquiry.dossierOn(mind.dynamics.operator(step.operator) as Operator);
        return !dossier.unmetBy(inquiry.sceneOf(before, universe), step.args).some((i) => dossier.odds.ofNeed(i) > 0);
      };
      const confirmed = evidence.isConfirmed(latest) && (after !== undefined || streak >= TRIES_TO_CONFIRM || !isOdd());
      return { step, failed: !after || hadNoEffect(latest), confirmed };
    },
  };
}
