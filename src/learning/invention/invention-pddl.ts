import { causing } from "../../pddl/chance.js";
import { conjuncts, namesOf } from "../../pddl/formulas.js";
import { requirementsWith } from "../../pddl/requirements.js";
import {
  type Atom,
  and,
  atom,
  type Domain,
  type Effect,
  type Formula,
  not,
  type Operator,
  type Signature,
} from "../../pddl/syntax.js";
import { uniqueBy } from "../../support/collections.js";
import { type InventedRule, type Invention, operatorIn } from "./invention.js";

function literalOf(
  { name }: Invention,
  { terms, value }: InventedRule,
  { parameters }: Operator,
): Atom | { kind: "not"; body: Atom } {
  const fact = atom(name, ...terms.map((term) => (typeof term === "string" ? term : parameters[term].name)));
  return value ? fact : not(fact);
}

/** The predicates by which a count gets to its bound, in order. */
export function countsOf({ name, counted }: Invention): string[] {
  const length = typeof counted?.times === "number" ? counted.times - 1 : 0;
  return Array.from({ length }, (_, i) => `${name}-count-${i + 1}`);
}

/** What an operator's steps do to a toggle or a count. */
function countingBy(operator: Operator, invention: Invention): Effect[] {
  const { name, counted, effects } = invention;
  const literal = (
    word: string,
    rule: Pick<InventedRule, "operator" | "terms">,
    value: boolean,
  ): ReturnType<typeof literalOf> => literalOf({ ...invention, name: word }, { ...rule, value }, operator);
  const counts = countsOf(invention);
  const cleared = effects
    .filter((rule) => rule.operator === operator.name && !rule.value)
    .flatMap((rule) => counts.map((word) => literal(word, rule, false)));
  if (counted?.operator !== operator.name) return cleared;
  const when = (condition: Formula, body: Effect): Effect => ({ kind: "when", condition, body });
  if (counted.times === "odd")
    return [true, false].map((value) => when(literal(name, counted, value), literal(name, counted, !value)));
  const chain = [...counts, name].map((word) => literal(word, counted, true));
  return [...cleared, ...chain.map((each, i) => (i === 0 ? each : when(chain[i - 1], each)))];
}

function optionOf({ only }: InventedRule, { parameters }: Operator): Atom | undefined {
  return only && atom("=", parameters[only.place].name, only.value);
}

/** The fact that a rule's step has been taken at least so many times. */
function countOf({ terms }: InventedRule, times: number, { name, parameters }: Operator): Atom {
  const args = terms.map((term) => parameters[Number(term)].name);
  return atom([name, ...args.map((each) => `with-${each.slice(1)}`), "count", times].join("-"), ...args);
}

/** Each value of each count that some inventions go by. */
function countsIn(inventions: readonly Invention[]): { rule: InventedRule; times: number }[] {
  const all = inventions
    .flatMap(({ effects }) => effects)
    .flatMap((rule) => Array.from({ length: rule.nth ?? 0 }, (_, i) => ({ rule, times: i + 1 })));
  return uniqueBy(all, ({ rule, times }) => `${rule.operator} ${rule.terms} ${times}`);
}

/** The predicates that keep those counts. They start false. */
export function countersIn(inventions: readonly Invention[], domain: Domain): Signature[] {
  return countsIn(inventions).map(({ rule, times }) => {
    const operator = operatorIn(domain, rule);
    return {
      name: countOf(rule, times, operator).predicate,
      parameters: rule.terms.map((term) => operator.parameters[Number(term)]),
    };
  });
}

/** The predicates that some inventions bring, and that are false when an episode starts. */
export function falseAtStart(inventions: readonly Invention[], domain: Domain): string[] {
  return namesOf([...inventions.filter(({ startsFalse }) => startsFalse), ...countersIn(inventions, domain)]);
}

/** A fact with no objects that is never true only stands for "this never works". */
function isImpossibility({ parameters, effects, startsFalse, counted }: Invention): boolean {
  return parameters.length === 0 && startsFalse && !counted && effects.every(({ value }) => !value);
}

function withRules(operator: Operator, inventions: readonly Invention[]): Operator {
  const own = (of: "effects" | "needs"): [Invention, InventedRule][] =>
    inventions.flatMap((each) =>
      each[of].flatMap((rule): [Invention, InventedRule][] => (rule.operator === operator.name ? [[each, rule]] : [])),
    );
  const effects = own("effects").map(([invention, rule]): Effect => {
    const count = (times: number): Atom => countOf(rule, times, operator);
    const turn = rule.nth ? and([count(rule.nth - 1), not(count(rule.nth))]) : undefined;
    const [body, condition] = [literalOf(invention, rule, operator), turn ?? optionOf(rule, operator)];
    return condition ? { kind: "when", condition, body } : body;
  });
  for (const { rule, times } of countsIn(inventions).filter(({ rule }) => rule.operator === operator.name)) {
    const body = countOf(rule, times, operator);
    effects.push(times === 1 ? body : { kind: "when", condition: countOf(rule, times - 1, operator), body });
  }
  effects.push(...inventions.flatMap((each) => countingBy(operator, each)));
  const needs = own("needs").map(([invention, rule]): Formula => {
    const [body, condition] = [literalOf(invention, rule, operator), optionOf(rule, operator)];
    if (!condition) return body;
    return isImpossibility(invention) && rule.value ? not(condition) : { kind: "imply", condition, body };
  });
  const needy =
    needs.length > 0 ? { ...operator, precondition: and([...conjuncts(operator.precondition), ...needs]) } : operator;
  return effects.length > 0 ? causing(needy, ...effects) : needy;
}

export function withInventions(domain: Domain, inventions: readonly Invention[]): Domain {
  if (inventions.length === 0) return domain;
  const operators = domain.operators.map((each) => withRules(each, inventions));
  const declared = inventions
    .filter(isDeclared)
    .flatMap((each) => [each.name, ...countsOf(each)].map((name) => ({ name, parameters: each.parameters })));
  return {
    ...domain,
    requirements: requirementsWith(domain.requirements, operators),
    predicates: [...domain.predicates, ...declared, ...countersIn(inventions, domain)],
    operators,
  };
}

export function isDeclared(invention: Invention): boolean {
  return (
    !isImpossibility(invention) ||
    invention.effects.length > 0 ||
    invention.needs.some(({ only, value }) => !only || !value)
  );
}
