import { effectParts, lotteriesIn, partsOf, slipOf, withEffect } from "../../pddl/chance.js";
import { effectsOf } from "../../pddl/clauses.js";
import { conjoin } from "../../pddl/formulas.js";
import { printDuration, printOperator } from "../../pddl/print.js";
import { withOperator } from "../../pddl/rewrite.js";
import { isSnap, type Snaps, snapsOf } from "../../pddl/snaps.js";
import { and, type Lottery, type Operator } from "../../pddl/syntax.js";
import { groupBy, sum } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import { isPartOf } from "../../trace/new-edits.js";
import type { FoilReport, OutcomeOdds, Repair } from "../../trace/records.js";
import { type DurationPosterior, durationsOf } from "../durations/duration-posterior.js";
import type { Experience } from "../evidence/experience.js";
import { isPossible } from "../evidence/transition.js";
import { lotteriesFor } from "../model/lotteries.js";
import { isHard } from "../model/misses.js";
import { haveSameLuck, usualSuccess, withOdds } from "../model/odds.js";
import {
  type Hypothesis,
  isSlip,
  type ModelRule,
  rulesIn,
  rulesOf,
  type SchemaPart,
  statedIn,
  withSureEffect,
} from "../model/rules.js";
import { scoreOf } from "../model/score.js";
import { isWeaker } from "../numbers/inequality.js";
import { repairBetween } from "./differences.js";
import type { Account } from "./periods.js";
import { type ChangeDates, NO_CHANGES, Posterior } from "./posterior.js";
import { undone } from "./search.js";

const EVIDENCE_CITED = 5;

/** What the built-in learner makes of an operator's evidence. */
export interface Revision {
  readonly operator: Operator;
  /** @internal */
  readonly changes: ChangeDates;
  /** Absent if the operator is as it was. */
  readonly repair?: Repair;
  /** How often the outcomes of its lotteries have come. They may change the operator where there is no repair. */
  readonly odds?: readonly OutcomeOdds[];
  /** @internal For a durative action: by how much its durations vary, and its end if a literal has moved from there. */
  readonly spread?: number;
  readonly sibling?: Revision;
}

/** The operator that the best accounts describe. What they leave as it was written keeps its text. */
function operatorOf({ effect, precondition }: Record<SchemaPart, Account>): {
  operator: Operator;
  odds?: OutcomeOdds[];
} {
  const { task, best } = effect;
  const { written, operator: core } = task;
  const isAsWritten = (rules: Hypothesis, part: SchemaPart): boolean => {
    const texts = rulesOf(core, part).map(({ text }) => text);
    return rules.length === texts.length && rules.every(({ text }) => texts.includes(text));
  };
  const stated = statedIn(best.hypothesis);
  const [sureRules, conditions] = [
    stated.filter(({ mode }) => mode === "sure"),
    rulesIn(precondition.best.hypothesis, "condition"),
  ];
  const needed = conditions.filter(
    ({ formula }) => !conditions.some((other) => other.chance && isWeaker(formula, other.formula)),
  );
  const sure = {
    ...(isAsWritten(sureRules, "effect") ? core : withSureEffect(core, sureRules)),
    precondition: isAsWritten(needed, "precondition") ? core.precondition : and(needed.map(({ formula }) => formula)),
  };
  if (!written.chance && sureRules.length === stated.length) return { operator: sure, odds: [] };

  const outcomes = rulesIn(stated, "outcome");
  const parts = [
    ...effectParts(sure.effect),
    ...partsOf(written).uncertain,
    ...lotteriesFor(task, best.outcomes.trials).effects,
  ];
  const steps = task.examples.flatMap((each) => task.occurrencesOf(each).map(() => each));
  const instead = outcomes.filter((each) => !isSlip(each));
  if (instead.length > 0) {
    // The counts give the odds. Some chance is left for nothing happening, so that it is counted too.
    const all = [parts, ...instead.map(({ clauses }) => effectsOf(clauses))].map((each) => ({
      chance: 1 / (instead.length + 2),
      effect: conjoin(each),
    }));
    return withOdds(withEffect(sure, { kind: "probabilistic", outcomes: all }), steps, () => false, undefined);
  }
  const given = slipOf(written);
  const usual = 1 - (task.context.findings.slipRate || 0.5);
  const slip: Lottery | undefined =
    outcomes.length > 0
      ? { kind: "probabilistic", outcomes: [{ chance: given?.outcomes[0].chance ?? usual, effect: conjoin(parts) }] }
      : undefined;
  const authored = new Set([...lotteriesIn(written.chance ?? and([])), given && slip]);
  return withOdds(
    withEffect(sure, slip ?? conjoin(parts)),
    steps,
    (each) => authored.has(each),
    slip && !given ? usualSuccess(task.context.evidence) : undefined,
  );
}

/** Each difference from the given operator, with the steps that the hypothesis would get wrong without it. */
function editsOf(
  { task, best }: Account,
  given: Operator,
): { text: string; support: Experience[]; foil?: FoilReport }[] {
  const { part } = task;
  const [written, stated] = [rulesOf(given, part), statedIn(best.hypothesis)].map((rules) =>
    rules.filter(({ kind }) => kind !== "outcome"),
  );
  const supportOf = (without: Hypothesis): Experience[] => {
    const before = groupBy(best.misses.filter(isHard), ({ within }) => within);
    const after = groupBy(scoreOf(task, without).misses.filter(isHard), ({ within }) => within);
    const worse = [...after].flatMap(([within, { length }]) =>
      length > (before.get(within)?.length ?? 0) ? within : [],
    );
    return worse.length > 0 ? worse : task.examples.filter(isPossible);
  };
  const isAmong = (rules: Hypothesis) => (rule: ModelRule) => rules.some(({ text }) => text === rule.text);
  const added = stated.filter((rule) => rule.mode === "sure" && !isAmong(written)(rule));
  const origins = stated.flatMap(({ origin }) => origin ?? []);
  const removed = written.filter((rule) => !isAmong([...stated, ...origins])(rule));
  return [
    ...removed.map((rule) => ({ text: `no ${part} ${rule.text}`, support: supportOf([...best.hypothesis, rule]) })),
    ...added.map((rule) => ({
      text: `${part} ${rule.text}`,
      support: supportOf(undone(best.hypothesis, rule)),
      foil: rule.foil,
    })),
  ];
}

/** What the posterior's best model of an operator is, and how that differs from the `current` one. */
export function* revisionOf(posterior: Posterior, current: Operator): Work<Revision> {
  if (!isSnap(current)) return yield* partsRevised(posterior, current);
  const { inputs } = posterior;
  const within = (operator: Operator): Posterior =>
    new Posterior({ ...inputs, model: withOperator(inputs.model, operator) });
  const durations = current.duration && durationsOf(inputs, current.name);
  const revision = yield* partsRevised(
    durations ? within({ ...current, duration: durations.best.duration }) : posterior,
    current,
    durations,
  );
  const [[, , end], later] = [snapsOf(inputs.model, current.name) as Snaps, within(revision.operator)];
  const hasMoved = printOperator(later.given(end.name)) !== printOperator(posterior.given(end.name));
  return { ...revision, spread: durations?.best.spread, ...(hasMoved && { sibling: yield* partsRevised(later, end) }) };
}

function durationEdits({ best, timings }: DurationPosterior): ReturnType<typeof editsOf> {
  const support = timings.flatMap(({ within, isCut }) => (isCut ? [] : within));
  return best.editBits > 0 ? [{ text: `duration ${printDuration(best.duration)}`, support }] : [];
}

function* partsRevised(posterior: Posterior, current: Operator, durations?: DurationPosterior): Work<Revision> {
  const accounts = yield* posterior.accountsOf(current.name);
  const { effect, precondition } = accounts;
  const { operator: untimed, odds } = operatorOf(accounts);
  const operator = durations ? { ...untimed, duration: durations.best.duration } : untimed;
  const changes = { precondition: precondition.dates, effect: effect.dates };
  const bare = repairBetween(current, operator);
  if (!bare) return { operator: haveSameLuck(current, operator) ? current : operator, changes, odds };
  const known = posterior.inputs.changes.get(current.name) ?? NO_CHANGES;
  const isNew = isPartOf(bare.change);
  const repair = {
    ...bare,
    edits: [
      ...[precondition, effect].flatMap((account) => editsOf(account, effect.task.operator)),
      ...(durations ? durationEdits(durations) : []),
    ].map(({ text, support, foil }) => ({
      text,
      isNew: isNew(text),
      support: support.length,
      evidence: support
        .slice(0, EVIDENCE_CITED)
        .map((each) => ({ step: each.step.text, event: each.latest.event, refused: !isPossible(each) })),
      foil,
    })),
    experiences: posterior.inputs.evidence.of(current.name).length,
    exceptions: sum([precondition, effect].map(({ best }) => best.misses.filter(isHard).length)),
    worldChanged:
      changes.precondition.length > known.precondition.length || changes.effect.length > known.effect.length,
  };
  return { operator, changes, repair, odds };
}
