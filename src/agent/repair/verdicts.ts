import type { Knowledge } from "../../cognition/knowledge.js";
import { missesOf, shiftedBy } from "../../learning/numbers/shifts.js";
import { printClauses } from "../../learning/repair/effects.js";
import { type Experience, isSuccess } from "../../learning/repair/evidence.js";
import type { Specimen } from "../../learning/repair/hypothesis.js";
import { isPossible, testOf, withScenes } from "../../learning/repair/hypothesis.js";
import { Labels } from "../../learning/repair/labels.js";
import { compileUpdates } from "../../logic/updates.js";
import { possibleClauses, possibleUpdates } from "../../pddl/chance.js";
import type { UpdateClause } from "../../pddl/clauses.js";
import { clausesOf, type EffectClause, printUpdate, updatesOf } from "../../pddl/clauses.js";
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
}

/** It goes by the evidence alone, so it is the same whichever learner wrote the operator. */
export function judgeBySteps(
  operator: Operator,
  { prior, evidence, horizons }: Knowledge,
  sourceOf: (event: number) => string | undefined,
): Judge {
  const { name, parameters } = operator;
  const since = Math.max(0, ...Object.values(horizons.get(name) ?? {}));
  const cases = withScenes(
    prior.domain,
    [...evidence.of(name), ...evidence.listedOf(name)].filter(({ time }) => time >= since),
  );

  const proofBy = (found: Experience | undefined): Proof | undefined =>
    found && {
      step: found.step.text,
      outcome: found.listed === undefined ? (found.after ? "took" : "refused") : found.listed ? "listed" : "omitted",
      source: found.event === undefined ? undefined : sourceOf(found.event),
      event: found.event,
    };
  const parts = conjuncts(operator.precondition);
  const tests = parts.map((part) => testOf(part, { given: operator }));
  const unmetIn = (each: Specimen): string =>
    parts
      .filter((_, i) => !tests[i](each))
      .map(printFormula)
      .join();
  // While no step has worked, any false literal would account for a refusal.
  const refusals = cases.some(isPossible)
    ? cases.filter((each) => !isPossible(each) && each.universe.isWellTyped(parameters, each.step.args))
    : [];
  const byCause = new Map(refusals.toReversed().map((each) => [unmetIn(each), each]));
  const taken = cases.filter((each) => isSuccess(each));
  const adds = clausesOf(operator).filter(({ positive }) => positive);
  const labels = [new Labels(operator, taken, false, adds), new Labels(operator, taken, true)];
  return {
    taken: taken.length,
    refused: cases.filter(({ after, listed }) => !after && listed === undefined).length,
    precondition(part, stays) {
      const holds = testOf(part, { given: operator });
      return proofBy(stays ? byCause.get(printFormula(part)) : cases.find((each) => isPossible(each) && !holds(each)));
    },
    effect: (clause, stays) =>
      proofBy(labels[Number(clause.positive)].replay([clause])[stays ? "positives" : "negatives"][0]?.within),
    update(clause, stays) {
      const { name: target } = clause.update.fluent;
      const others = updatesOf(operator).filter((each) => printUpdate(each) !== printUpdate(clause));
      const [isWrongWith, isWrongWithout] = [[...others, clause], others].map((clauses) => {
        const fire = compileUpdates(
          parameters,
          clauses.filter(({ update }) => update.fluent.name === target),
        );
        return (each: Specimen): boolean =>
          missesOf(each, fire(each.scene, each.step.args), shiftedBy(each), evidence.reliability.noise).some(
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
): LiteralReport[] {
  const [old, kept] = [had, has].map((items) => new Set(items.map(textOf)));
  return uniqueBy([...has, ...had], textOf).map((item) => {
    const text = textOf(item);
    const proof = judge(item, kept.has(text));
    const change = !kept.has(text) ? "removed" : old.has(text) ? undefined : "added";
    return { part, text, change, status: !proof ? "untested" : change === "removed" ? "refuted" : "confirmed", proof };
  });
}

export function verdictOn(operator: Operator, { given, prior, fit, counted }: Knowledge, judge: Judge): OperatorReport {
  const { name } = operator;
  const both = [prior.domain.operators.find((each) => each.name === name) as Operator, operator];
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
    ...(operator.chance && { odds: counted.get(name) ?? [] }),
    literals: [
      ...compare(
        "precondition",
        both.map(({ precondition }) => conjuncts(precondition)),
        printFormula,
        judge.precondition,
      ),
      ...compare("effect", both.map(possibleClauses), (clause) => printClauses([clause]), judge.effect),
      ...compare("effect", both.map(possibleUpdates), printUpdate, judge.update),
    ],
  };
}
