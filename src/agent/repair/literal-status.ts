import type { Knowledge } from "../../cognition/knowledge.js";
import { type Ambiguity, Rivals } from "../../confidence/rivals.js";
import { type Experience, testOf } from "../../learning/evidence/experience.js";
import { missedShifts, shiftedBy } from "../../learning/evidence/shifts.js";
import { isPossible } from "../../learning/evidence/transition.js";
import { ofKind, stagesOf } from "../../learning/hidden-state/invented.js";
import { type RuleRecord, replayOf } from "../../learning/model/replay.js";
import { effectRule, printClauses } from "../../learning/model/rules.js";
import { ALL_TIME } from "../../learning/model/task.js";
import { BUILT_IN_EXPLANATIONS } from "../../learning/proposers/all.js";
import { compileUpdates } from "../../logic/updates.js";
import { possibleClauses, possibleUpdates, withoutChance } from "../../pddl/chance.js";
import {
  clausesOf,
  costUpdatesOf,
  type EffectClause,
  printUpdate,
  type UpdateClause,
  updatesOf,
} from "../../pddl/clauses.js";
import { undeclaredIn } from "../../pddl/draft/read-draft.js";
import { conjuncts } from "../../pddl/formulas.js";
import { printFormula, printTyped } from "../../pddl/print.js";
import type { Formula, Operator } from "../../pddl/syntax.js";
import { uniqueBy } from "../../support/collections.js";
import type { LiteralReport, OperatorReport, Proof } from "./report.js";

/** Finds what confirms a part of an operator that `stays`, and what refutes one that has gone. */
export interface Judge extends Pick<OperatorReport, "taken" | "refused"> {
  precondition(part: Formula, stays: boolean): Proof | undefined;
  effect(clause: EffectClause, stays: boolean): Proof | undefined;
  update(clause: UpdateClause, stays: boolean): Proof | undefined;
  /** Absent where there are no steps to go by. */
  readonly rivals?: Rivals;
}

/** The problem in which an event came. */
export type SourceOf = (event: number) => string | undefined;

/** It goes by the evidence alone, so it is the same whichever learner wrote the operator. */
export function judgeBySteps(operator: Operator, knowledge: Knowledge, sourceOf: SourceOf = () => undefined): Judge {
  const { name, parameters } = operator;
  const { evidence, changes, noise, inquiry } = knowledge;
  const since = Math.max(0, ...Object.values(changes.get(name) ?? {}).flat());
  const cases = evidence.of(name).filter(({ latest }) => latest.time >= since);
  const proofBy = (found: Experience | undefined): Proof | undefined =>
    found && {
      step: found.step.text,
      outcome: found.listed === undefined ? (found.after ? "took" : "refused") : found.listed ? "listed" : "omitted",
      source: found.latest.event === undefined ? undefined : sourceOf(found.latest.event),
      event: found.latest.event,
    };
  const parts = conjuncts(operator.precondition);
  const tests = parts.map((part) => testOf(part, operator));
  const unmetIn = (each: Experience): string =>
    parts
      .filter((_, i) => !tests[i](each))
      .map(printFormula)
      .join();
  // While no step has worked, any false literal would account for a refusal.
  const refusals = cases.some(isPossible)
    ? cases.filter((each) => !isPossible(each) && each.universe.isWellTyped(parameters, each.step.args))
    : [];
  const byCause = new Map(refusals.toReversed().map((each) => [unmetIn(each), each]));
  const taken = cases.filter(({ after }) => after);
  const replay = replayOf(evidence.ledgerOf(name), withoutChance(operator));
  const recordOf = (clause: EffectClause): RuleRecord => replay.recordOf(effectRule([clause]));
  // As in PDDL, an add wins over a delete.
  const restored = new Set(clausesOf(operator).flatMap((each) => recordOf(each).held));
  return {
    rivals: new Rivals(operator, knowledge.posteriorWith(BUILT_IN_EXPLANATIONS).inputs, inquiry, {
      ...ALL_TIME,
      from: since,
    }),
    taken: taken.length,
    refused: cases.filter(({ after, listed }) => !after && listed === undefined).length,
    precondition(part, stays) {
      const holds = testOf(part, operator);
      return proofBy(stays ? byCause.get(printFormula(part)) : cases.find((each) => isPossible(each) && !holds(each)));
    },
    effect: (clause, stays) =>
      proofBy(
        recordOf(clause)[stays ? "hits" : "fails"].find((each) => taken.includes(each.within) && !restored.has(each))
          ?.within,
      ),
    update(clause, stays) {
      const { name: target } = clause.update.fluent;
      const others = [...updatesOf(operator), ...costUpdatesOf(operator)].filter(
        (each) => printUpdate(each) !== printUpdate(clause),
      );
      const [isWrongWith, isWrongWithout] = [[...others, clause], others].map((clauses) => {
        const fire = compileUpdates(
          parameters,
          clauses.filter(({ update }) => update.fluent.name === target),
        );
        return (each: Experience): boolean =>
          missedShifts(each, fire(each.scene, each.step.args), shiftedBy(each), noise).some(
            (miss) => miss.name === target && miss.size === 1,
          );
      });
      return proofBy(taken.find((each) => (stays ? isWrongWithout(each) && !isWrongWith(each) : isWrongWith(each))));
    },
  };
}

/** Each part that an operator has, and then each that it has lost. */
function compare<T>(
  part: LiteralReport["part"],
  [had, has]: readonly (readonly T[])[],
  textOf: (item: T) => string,
  judge: (item: T, stays: boolean) => Proof | undefined,
  doubt: (item: T, isGuess: boolean, proof: Proof | undefined) => Partial<Ambiguity> & Pick<LiteralReport, "interval">,
): LiteralReport[] {
  const [old, kept] = [had, has].map((items) => new Set(items.map(textOf)));
  return uniqueBy([...has, ...had], textOf).map((item) => {
    const text = textOf(item);
    const proof = judge(item, kept.has(text));
    const change = !kept.has(text) ? "removed" : old.has(text) ? undefined : "added";
    if (change === "removed") return { part, text, change, status: proof ? "refuted" : "untested", proof };
    const open = doubt(item, change === "added", proof);
    return { part, text, change, status: open.test ? "ambiguous" : proof ? "confirmed" : "untested", proof, ...open };
  });
}

export function reportOnOperator(
  operator: Operator,
  { given, draft, fit, odds, tracker, inventions }: Knowledge,
  judge: Judge,
): OperatorReport {
  const { name } = operator;
  const { rivals } = judge;
  const stages = ofKind(inventions, "delay").flatMap(stagesOf);
  // No reply shows an invented fact, so no step confirms an effect on one. A delay is told once, and not for every operator.
  const isShown = ({ atom, conditions }: EffectClause): boolean =>
    !tracker.words.has(atom.predicate) &&
    !conditions.some((each) => each.kind === "atom" && stages.includes(each.predicate));
  const both = [draft.domain.operators.find((each) => each.name === name) as Operator, operator];
  const drafted = given.domain.operators.find(
    (each) => (fit?.renamings.operators.get(each.name) ?? each.name) === name,
  );
  const unwritten = (drafted && undeclaredIn(given).parameters.get(drafted.name)) ?? [];
  const parameters = printTyped(operator.parameters);
  const draftParameters = drafted && printTyped(drafted.parameters.filter((each) => !unwritten.includes(each.name)));
  return {
    name,
    parameters,
    draftParameters: draftParameters === parameters ? undefined : draftParameters,
    taken: judge.taken,
    refused: judge.refused,
    ...(operator.chance && { odds: odds.filter((each) => each.operator === name) }),
    literals: [
      ...compare(
        "precondition",
        both.map(({ precondition }) => conjuncts(precondition)),
        printFormula,
        judge.precondition,
        (part, isGuess, proof) => ({
          ...rivals?.ofCondition(part, isGuess && proof !== undefined),
          interval: rivals?.intervalOf(part),
        }),
      ),
      ...compare(
        "effect",
        both.map((each) => possibleClauses(each).filter(isShown)),
        (clause) => printClauses([clause]),
        judge.effect,
        (clause, isGuess, proof) => ({ ...(proof && rivals?.ofEffect(clause, isGuess)) }),
      ),
      ...compare(
        "effect",
        both.map((each) => [...possibleUpdates(each), ...costUpdatesOf(each)]),
        printUpdate,
        judge.update,
        (clause, isGuess, proof) => ({ ...(proof && isGuess && rivals?.ofUpdate(clause)) }),
      ),
    ],
  };
}
