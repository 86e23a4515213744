import { Dynamics } from "../../logic/dynamics.js";
import type { Universe } from "../../logic/universe.js";
import { clausesOf, type EffectClause, effectsOf, groupClauses } from "../../pddl/clauses.js";
import { conjuncts } from "../../pddl/formulas.js";
import { printFormula, printOperator, printTyped } from "../../pddl/print.js";
import { and, type Domain, type Operator } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import type { Repair } from "../../trace/records.js";
import { cautiousPrecondition, isEmpty } from "./cautious.js";
import { learnRecent } from "./change-point.js";
import { learnEffects, printClauses } from "./effects.js";
import { type Evidence, type Experience, isSuccess, type Observed, type Success } from "./evidence.js";
import type { Hypothesis, Specimen } from "./hypothesis.js";
import { inLikeliestOrder } from "./orders.js";
import { learnPrecondition } from "./preconditions.js";
import { ModelVocabulary } from "./vocabulary.js";

const EVIDENCE_CITED = 5;
const MAX_REMEMBERED = 50;
/** The search for a change in the world learns from the same stretches of history again and again. */
const recentEffects = new WeakMap<Evidence, Map<string, Hypothesis<EffectClause[]>>>();

/** The time from which an operator's evidence counts. It moves on when the world is found to have changed. */
export interface Horizon {
  readonly precondition: number;
  readonly effects: number;
}

export const ALL_HISTORY: Horizon = { precondition: 0, effects: 0 };

/** What the built-in learner makes of an operator's evidence. */
export interface Revision {
  readonly operator: Operator;
  /** @internal */
  readonly horizon: Horizon;
  /** Absent if the operator is as it was. */
  readonly repair?: Repair;
}

export function withScenes<E extends Experience>(domain: Domain, experiences: readonly E[]): Specimen<E>[] {
  const dynamics = new Map<Universe, Dynamics>();
  return experiences.map((each) => ({
    ...each,
    scene: obtain(dynamics, each.universe, () => new Dynamics(domain, each.universe)).scene(each.before),
  }));
}

/** Whether a model gets one step right: that it is refused, or the state after it. */
export function predicts(domain: Domain, { universe, before, step, after, ignored = [] }: Observed): boolean {
  const expected = new Dynamics(domain, universe).next(before, step);
  if (!expected || !after) return expected === after;
  const { added, deleted } = expected.changeTo(after);
  return [...added, ...deleted].every((fact) => ignored.includes(fact));
}

/**
 * Derives an operator afresh from the given model and all the evidence, so that a guess since refuted is withdrawn.
 * @param added The parameters that its draft lacked.
 */
export function* reviseOperator(
  domain: Domain,
  current: Operator,
  evidence: Evidence,
  horizon: Horizon = ALL_HISTORY,
  added: readonly string[] = [],
): Work<Revision> {
  const written = domain.operators.find(({ name }) => name === current.name) as Operator;
  // A step with an argument of another type was refused for that.
  const isWellTyped = ({ step, universe, after }: Experience): boolean =>
    after !== undefined || written.parameters.every(({ types }, i) => universe.members(types).has(step.args[i]));
  const cases = withScenes(
    domain,
    [...evidence.of(written.name), ...evidence.listedOf(written.name)]
      .filter(isWellTyped)
      .sort((a, b) => a.time - b.time),
  );
  const firm = cases.filter((each): each is Specimen<Success> => isSuccess(each) && evidence.isConfirmed(each));
  const given = inLikeliestOrder(written, firm);
  const task = {
    given,
    vocabulary: new ModelVocabulary(domain),
    noisy: evidence.of().some(({ after, displaced }) => after && displaced?.after),
    sorts: evidence.sorts,
    isOffline: evidence.source === "offline",
  };

  const known = obtain(recentEffects, evidence, () => new Map());
  if (known.size > MAX_REMEMBERED) known.clear();
  const effects = yield* learnRecent(firm, horizon.effects, function* (history) {
    const key = `${printOperator(given)} ${history[0]?.time} ${history.at(-1)?.time} ${history.length} ${task.noisy} ${evidence.epoch}`;
    const learned = known.get(key) ?? (yield* learnEffects(task, history));
    known.set(key, learned);
    return learned;
  });
  const precondition = yield* learnRecent(cases, horizon.precondition, function* (history) {
    const isPossible = (each: Specimen): boolean => isSuccess(each) || each.listed === true;
    const successes = history.filter(isPossible);
    const refused = history.filter((each) => !isPossible(each));
    const attempts = {
      successes,
      refusals: refused.filter((each) => evidence.isConfirmed(each)),
      hints: refused.filter((each) => !evidence.isConfirmed(each)),
    };
    if ((!isEmpty(given) && added.length === 0) || successes.length === 0)
      return yield* learnPrecondition(task, attempts, effects.value);
    const cautious = yield* cautiousPrecondition(
      task,
      successes,
      withScenes(domain, [...evidence.of(), ...evidence.listedOf(given.name)]),
      effects.value,
      added,
    );
    const rest = yield* learnPrecondition(
      { ...task, given: { ...given, precondition: and([...conjuncts(given.precondition), ...cautious.value]) } },
      attempts,
      effects.value,
    );
    return { ...rest, edits: [...cautious.edits, ...rest.edits] };
  });

  const operator = {
    ...given,
    precondition: precondition.edits.length > 0 ? and(precondition.value) : given.precondition,
    effect: effects.edits.length > 0 ? and(effectsOf(effects.value)) : given.effect,
  };
  const next = { precondition: precondition.since, effects: effects.since };
  const bare = repairBetween(current, operator);
  if (!bare) return { operator: current, horizon: next };
  const repair = {
    ...bare,
    edits: [...precondition.edits, ...effects.edits].map(({ text, support, foil }) => ({
      text,
      support: support.length,
      evidence: support
        .slice(0, EVIDENCE_CITED)
        .map(({ step, event, after, listed }) => ({ step: step.text, event, refused: !after && !listed })),
      foil,
    })),
    experiences: cases.length,
    exceptions: precondition.exceptions + effects.exceptions,
    worldChanged: next.precondition > horizon.precondition || next.effects > horizon.effects,
  };
  return { operator, horizon: next, repair };
}

/** The repair that makes one version of an operator into another, with no evidence; or nothing if they do the same. */
export function repairBetween(before: Operator, after: Operator): Repair | undefined {
  const change = differences(before, after).join("; ");
  if (!change) return undefined;
  return {
    operator: after.name,
    change,
    before: printOperator(before, 0),
    after: printOperator(after, 0),
    edits: [],
    experiences: 0,
    exceptions: 0,
    worldChanged: false,
  };
}

/** How one version of an operator differs from another, in words. */
export function differences(before: Operator, after: Operator): string[] {
  const conditions = (operator: Operator): string[] => conjuncts(operator.precondition).map(printFormula);
  const only = (verb: string, a: Operator, b: Operator): string[] => {
    const theirs = new Set(clausesOf(b).map((clause) => printClauses([clause])));
    const effects: EffectClause[] = clausesOf(a).filter((clause) => !theirs.has(printClauses([clause])));
    return [
      ...conditions(a)
        .filter((text) => !conditions(b).includes(text))
        .map((text) => `${verb} precondition ${text}`),
      ...groupClauses(effects).map((group) => `${verb} effect ${printClauses(group)}`),
    ];
  };
  const signature = printTyped(after.parameters);
  const reordered = signature === printTyped(before.parameters) ? [] : [`make the parameters (${signature})`];
  return [...reordered, ...only("remove", before, after), ...only("add", after, before)];
}
