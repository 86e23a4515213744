import { partsOf, slipOf } from "../../pddl/chance.js";
import {
  clausesOf,
  costUpdatesOf,
  type EffectClause,
  effectsOf,
  effectWith,
  type Guard,
  printUpdate,
  type UpdateClause,
  updatesOf,
} from "../../pddl/clauses.js";
import { TOTAL_COST } from "../../pddl/expressions.js";
import { asLiteral, conjuncts } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { atom, type Formula, type Operator } from "../../pddl/syntax.js";
import { uniqueBy } from "../../support/collections.js";
import type { FoilReport } from "../../trace/records.js";
import { kindOfChange } from "../evidence/transition.js";

/**
 * How a rule holds: always, by chance, or as something decides that the model has no words for. A hidden rule is how
 * "nothing that I can express" is scored. It changes nothing in the model.
 */
export type RuleMode = "sure" | "chance" | "hidden";

interface RuleBase {
  readonly text: string;
  readonly mode: RuleMode;
  /** The draft's rule that it takes the place of. */
  readonly origin?: ModelRule;
  readonly foil?: FoilReport;
  /** The user's proposer that it came from. */
  readonly proposer?: string;
}

/** One conjunct of a precondition. A comparison may come with its prior `chance`. */
export interface ConditionRule extends RuleBase {
  readonly kind: "condition";
  readonly formula: Formula;
  readonly chance?: number;
}

/** One add or delete, or the same for several predicates that the operator treats alike. */
export interface EffectRule extends RuleBase {
  readonly kind: "effect";
  readonly clauses: readonly EffectClause[];
}

export interface UpdateRule extends RuleBase {
  readonly kind: "update";
  readonly clause: UpdateClause;
}

/** What a step sometimes does in place of all its effects: nothing, which is a slip, or what the operator `like` does. */
export interface OutcomeRule extends RuleBase {
  readonly kind: "outcome";
  readonly clauses: readonly EffectClause[];
  readonly like?: string;
}

export type ModelRule = ConditionRule | EffectRule | UpdateRule | OutcomeRule;

/** An operator's precondition and its effect are scored apart, since neither says anything about the other's evidence. */
export type SchemaPart = "precondition" | "effect";

/** One part of an operator, as the learner holds it. */
export type Hypothesis = readonly ModelRule[];

type Provenance = Partial<Omit<RuleBase, "text">>;

export function printClauses(clauses: readonly EffectClause[]): string {
  return effectsOf(clauses).map(printFormula).join(" ");
}

export function conditionRule(formula: Formula, more?: Provenance & { readonly chance?: number }): ConditionRule {
  return { kind: "condition", mode: "sure", text: printFormula(formula), formula, ...more };
}

export function effectRule(clauses: readonly EffectClause[], more?: Provenance): EffectRule {
  return { kind: "effect", mode: "sure", text: printClauses(clauses), clauses, ...more };
}

export function updateRule(clause: UpdateClause, more?: Provenance): UpdateRule {
  return { kind: "update", mode: "sure", text: printUpdate(clause), clause, ...more };
}

export function outcomeRule(mode: RuleMode, clauses: readonly EffectClause[] = [], like?: string): OutcomeRule {
  return { kind: "outcome", mode, text: `instead ${printClauses(clauses)}`, clauses, like };
}

export function rulesIn<K extends ModelRule["kind"]>(
  hypothesis: Hypothesis,
  kind: K,
): Extract<ModelRule, { kind: K }>[] {
  return hypothesis.filter((rule): rule is Extract<ModelRule, { kind: K }> => rule.kind === kind);
}

export function isSlip(rule: ModelRule): boolean {
  return rule.kind === "outcome" && rule.clauses.length === 0;
}

export function isGuarded({ variables, conditions }: Guard): boolean {
  return variables.length + conditions.length > 0;
}

/** The hypothesis with one rule replaced by others, or with none to replace, extended by them. */
export function replacing(
  hypothesis: Hypothesis,
  old: ModelRule | undefined,
  ...rules: readonly ModelRule[]
): Hypothesis {
  return old ? hypothesis.flatMap((each) => (each === old ? rules : each)) : [...hypothesis, ...rules];
}

/** One part of an operator as rules. Of its lotteries only a slip is among them, since the others' atoms are not judged. */
export function rulesOf(operator: Operator, part: SchemaPart): Hypothesis {
  if (part === "precondition") return conjuncts(operator.precondition).map((each) => conditionRule(each));
  const { core } = partsOf(operator);
  return [
    ...clausesOf(core).map((clause) => effectRule([clause])),
    ...[...updatesOf(core), ...costUpdatesOf(core)].map((clause) => updateRule(clause)),
    ...(slipOf(operator) ? [outcomeRule("chance")] : []),
  ];
}

/**
 * What a hypothesis puts into the model. A hidden rule leaves the draft's as it was. So does an amendment whose other
 * cases are left to a hidden rule, since it would say that the effect never comes in those.
 */
export function statedIn(hypothesis: Hypothesis): Hypothesis {
  const changeOf = (rule: ModelRule): string | false =>
    rule.kind === "effect" && kindOfChange(rule.clauses[0].atom.predicate, rule.clauses[0].positive);
  const hidden = hypothesis.filter(({ mode }) => mode === "hidden").flatMap((rule) => changeOf(rule) || []);
  const isUnstated = (rule: ModelRule): boolean =>
    rule.mode === "hidden" || (rule.origin !== undefined && hidden.includes(changeOf(rule) as string));
  return uniqueBy(
    hypothesis.flatMap((rule) => (isUnstated(rule) ? (rule.origin ?? []) : rule)),
    (rule) => rule,
  );
}

export function sureClauses(hypothesis: Hypothesis): EffectClause[] {
  return rulesIn(statedIn(hypothesis), "effect").flatMap(({ mode, clauses }) => (mode === "sure" ? clauses : []));
}

/** The operator with the sure effects, updates and costs of a hypothesis. */
export function withSureEffect({ chance: _, ...operator }: Operator, hypothesis: Hypothesis): Operator {
  const all = rulesIn(hypothesis, "update").map(({ clause }) => clause);
  const asCost = (clause: UpdateClause): Operator["costs"] => {
    const { operation, fluent: target, amount } = clause.update;
    if (target.name !== TOTAL_COST.name || operation !== "increase" || isGuarded(clause)) return [];
    if (typeof amount === "number") return [amount];
    return amount.kind === "fluent" ? [atom(amount.name, ...amount.args)] : [];
  };
  const written = updatesOf(operator).map(printUpdate);
  const updates = all.filter((each) => asCost(each).length === 0 || written.includes(printUpdate(each)));
  const costs = all.filter((each) => !updates.includes(each)).flatMap(asCost);
  return { ...operator, effect: effectWith(sureClauses(hypothesis), updates), costs };
}

/** Some conditions that go far towards telling some examples from others. */
export interface Separator {
  readonly conditions: readonly Formula[];
  readonly foil?: FoilReport;
}

/** Only such a rule may be standing in for something else, such as a change or hidden state. */
export function isElaborate(rule: ModelRule): boolean {
  if (rule.kind === "condition") return !asLiteral(rule.formula) && rule.formula.kind !== "comparison";
  return rule.mode !== "sure" || (rule.kind === "update" ? rule.clause : rule.clauses[0]).conditions.length > 0;
}

/** The rules of an operator that the given one lacks. */
export function guessesIn(operator: Operator, given: Operator): ModelRule[] {
  return (["precondition", "effect"] as const).flatMap((part) => {
    const written = new Set(rulesOf(given, part).map(({ text }) => text));
    return rulesOf(operator, part).filter(({ text, kind }) => kind !== "outcome" && !written.has(text));
  });
}
