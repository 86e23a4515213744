import { didYouMean } from "../support/errors.js";
import type { Checker, Scope } from "./checker.js";
import {
  ARITHMETIC,
  COMPARATORS,
  comparison,
  DURATION,
  fluent,
  OPERATIONS,
  REWARD,
  TOTAL_COST,
} from "./expressions.js";
import { isVariable } from "./formulas.js";
import type { List, Sexpr } from "./sexpr.js";
import { describe, headOf, isList, wordOf } from "./sexpr.js";
import type { Comparison, Effect, Expression, Fluent, Formula, Update } from "./syntax.js";
import { and } from "./syntax.js";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;

export const CONTINUOUS = "continuous effects (#t) are not supported: change the value at the start or at the end";

/** A name with no arguments, as if it stood in parentheses. */
export function asCall(node: Sexpr): List {
  return isList(node) ? node : { at: node.at, end: node.at, items: [node] };
}

export function numberIn(node: Sexpr | undefined): number | undefined {
  const word = wordOf(node) ?? "";
  return NUMBER.test(word) && Number.isFinite(Number(word)) ? Number(word) + 0 : undefined;
}

/** Whether this is a domain's first use of PPDDL's `(reward)`, which needs no declaration. */
function isBuiltInReward({ isInDomain, functions, predicates }: Checker, call: List): boolean {
  const { name } = REWARD;
  return (
    isInDomain && headOf(call) === name && call.items.length === 1 && !functions.has(name) && !predicates.has(name)
  );
}

/** A function with no arguments may stand without its parentheses. */
export function readFluent(checker: Checker, node: Sexpr, scope: Scope): Fluent {
  const name = headOf(node) ?? wordOf(node) ?? "";
  const call = asCall(node);
  // It has never had to be declared, so the models in stored traces and memories may not do so.
  if (name === TOTAL_COST.name && call.items.length === 1) return TOTAL_COST;
  if (isBuiltInReward(checker, call)) {
    checker.need(":rewards", node);
    checker.functions.set(name, { name, parameters: [] });
  }
  if (checker.predicates.has(name) && !checker.functions.has(name))
    return (
      checker.report.error(node, `"${name}" is a predicate; to give it a number, declare it under :functions`) ??
      fluent(name)
    );
  const { predicate, args } = checker.call(call, scope, checker.functions, "function");
  return fluent(predicate, args);
}

export function readExpression(checker: Checker, node: Sexpr, scope: Scope): Expression {
  const { report } = checker;
  if (!isList(node)) {
    if (node.word === DURATION.name && checker.isInDurative) return DURATION;
    if (node.word === "#t") return report.error(node, CONTINUOUS) ?? 0;
    if (checker.functions.has(node.word) || node.word === TOTAL_COST.name) return readFluent(checker, node, scope);
    const hint = isVariable(node.word)
      ? "; a variable stands for an object"
      : didYouMean(node.word, checker.functions.keys());
    return numberIn(node) ?? report.error(node, `expected a number or a function, found ${describe(node)}${hint}`) ?? 0;
  }
  const head = headOf(node) ?? "";
  if (!Object.hasOwn(ARITHMETIC, head)) return readFluent(checker, node, scope);
  const kind = head as keyof typeof ARITHMETIC;
  const parts = node.items.slice(1).map((item) => readExpression(checker, item, scope));
  const [fewest, most, wanted] = OPERANDS[kind];
  if (parts.length < fewest || parts.length > most)
    report.error(node, `"${kind}" takes ${wanted}, not ${parts.length}`);
  return { kind, parts };
}

const OPERANDS: Readonly<Record<keyof typeof ARITHMETIC, readonly [number, number, string]>> = {
  "+": [2, Number.POSITIVE_INFINITY, "two numbers or more"],
  "*": [2, Number.POSITIVE_INFINITY, "two numbers or more"],
  "-": [1, 2, "one number or two"],
  "/": [2, 2, "two numbers"],
};

/** `=` compares numbers, unless both sides could be objects. */
export function isComparison(checker: Checker, node: List): boolean {
  const head = headOf(node) ?? "";
  if (!checker.hasFluents || !Object.hasOwn(COMPARATORS, head) || checker.predicates.has(head)) return false;
  const isQuantity = (item: Sexpr): boolean =>
    isList(item) ||
    (item.word === DURATION.name && checker.isInDurative) ||
    (!checker.objects.has(item.word) && (numberIn(item) !== undefined || checker.functions.has(item.word)));
  return head !== "=" || node.items.slice(1).some(isQuantity);
}

export function readComparison(checker: Checker, node: List, scope: Scope): Formula {
  const comparator = headOf(node) as Comparison["comparator"];
  checker.need(":numeric-fluents", node);
  if (node.items.length !== 3) return checker.report.error(node, `"${comparator}" compares two numbers`) ?? and([]);
  const [left, right] = node.items.slice(1).map((item) => readExpression(checker, item, scope));
  return comparison(comparator, left, right);
}

export function isUpdate(checker: Checker, node: Sexpr): boolean {
  const head = headOf(node) ?? "";
  return isList(node) && Object.hasOwn(OPERATIONS, head) && (node.items.some(isList) || !checker.predicates.has(head));
}

export function readUpdate(checker: Checker, node: List, scope: Scope): Effect {
  const [operation, [, target, amount, more]] = [headOf(node) as Update["operation"], node.items];
  checker.need(":numeric-fluents", node);
  if (!amount || more) return checker.report.error(node, `"${operation}" takes a function and an amount`) ?? and([]);
  return {
    kind: "update",
    operation,
    fluent: readFluent(checker, target, scope),
    amount: readExpression(checker, amount, scope),
  };
}

export function isTotalCost(node: Sexpr | undefined): boolean {
  return (headOf(node) ?? wordOf(node)) === TOTAL_COST.name;
}

/** Whether an effect is a classical action cost: it increases the total cost by one function, or by a number of at least 0. */
export function isCost(node: Sexpr): boolean {
  if (!isList(node) || headOf(node) !== "increase" || node.items.length !== 3) return false;
  const [, target, amount] = node.items;
  const isPlain = isList(amount) ? !Object.hasOwn(ARITHMETIC, headOf(amount) ?? "") : (numberIn(amount) ?? -1) >= 0;
  return isTotalCost(target) && isPlain && !isTotalCost(amount);
}
