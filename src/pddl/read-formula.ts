import type { Source } from "../support/errors.js";
import { type Checker, extend, type Scope } from "./checker.js";
import { OPERATIONS } from "./expressions.js";
import { asCall, isComparison, isCost, isUpdate, numberIn, readComparison, readUpdate } from "./read-expression.js";
import { readLottery } from "./read-lottery.js";
import { describe, headOf, isList, type List, Report, readSexprs, type Sexpr, wordOf } from "./sexpr.js";
import { MOMENTS } from "./snaps.js";
import type { ChanceEffect } from "./syntax.js";
import { type Atom, and, type Formula, not, type Typed } from "./syntax.js";

const CONNECTIVES = new Set(["and", "or", "not", "imply", "exists", "forall", "when"]);

const ONLY_DURATIVE =
  '"at start", "over all" and "at end" belong in a (:durative-action ...), around a whole condition or effect';

function isTimed(head: string, [word, body]: readonly Sexpr[]): boolean {
  return isList(body) && MOMENTS.some((each) => each === `${head} ${wordOf(word)}`);
}

/** Whether the list has exactly `count` operands; reports it if not. */
function takes(checker: Checker, node: List, count: number, what: string): boolean {
  if (node.items.length === count + 1) return true;
  const hint = node.items.length > count + 1 ? '; join several with "and"' : "";
  checker.report.error(node, `"${headOf(node)}" takes ${what}${hint}`);
  return false;
}

export function quantified(checker: Checker, node: List): Typed[] | undefined {
  if (!takes(checker, node, 2, "a list of variables and one body")) return undefined;
  const list = node.items[1];
  if (isList(list)) return checker.variables(list.items);
  return checker.report.error(list, `expected variables in parentheses, found ${describe(list)}`);
}

/** A predicate with no arguments may stand without its parentheses, as in PPDDL. */
function isBareAtom({ predicates }: Checker, node: Sexpr): boolean {
  return !isList(node) && predicates.get(node.word)?.parameters.length === 0;
}

export function readFormula(checker: Checker, node: Sexpr, scope: Scope): Formula {
  if (isBareAtom(checker, node)) return checker.atom(asCall(node), scope);
  if (!isList(node))
    return checker.report.error(node, `expected a condition in parentheses, found ${describe(node)}`) ?? and([]);
  if (node.items.length === 0) return and([]);
  const head = headOf(node) ?? "";
  const read = (item: Sexpr): Formula => readFormula(checker, item, scope);
  const operands = node.items.slice(1);
  switch (head) {
    case "and":
      return and(operands.map(read));
    case "or":
      checker.need(":disjunctive-preconditions", node);
      return { kind: "or", parts: operands.map(read) };
    case "not":
      if (headOf(operands[0]) !== "=") checker.need(":negative-preconditions", node);
      return takes(checker, node, 1, "one condition") ? not(read(operands[0])) : and([]);
    case "imply":
      checker.need(":disjunctive-preconditions", node);
      if (!takes(checker, node, 2, "two conditions")) return and([]);
      return { kind: "imply", condition: read(operands[0]), body: read(operands[1]) };
    case "forall":
    case "exists": {
      checker.need(head === "forall" ? ":universal-preconditions" : ":existential-preconditions", node);
      const variables = quantified(checker, node);
      return variables
        ? { kind: head, variables, body: readFormula(checker, operands[1], extend(scope, variables)) }
        : and([]);
    }
  }
  if (isComparison(checker, node)) return readComparison(checker, node, scope);
  if (!checker.predicates.has(head) || isTimed(head, operands)) {
    const refusal = refusedCondition(checker, head, operands);
    if (refusal) return checker.report.error(node, refusal) ?? and([]);
  }
  return checker.atom(node, scope);
}

function refusedCondition(checker: Checker, head: string, operands: readonly Sexpr[]): string | undefined {
  if (checker.functions.has(head)) return `"${head}" is a function; a condition compares it, as in (> (${head} ...) 0)`;
  if (head === "!=" || head === "<>") return `PDDL has no "${head}"; write (not (= ...))`;
  if (head === "=" && operands.some(isList)) return '"=" compares names or numbers here';
  if (Object.hasOwn(OPERATIONS, head)) return `"${head}" belongs in an effect`;
  if (head === "if" || head === "implies")
    return `PDDL has no "${head}"; in a condition, write (imply CONDITION CONSEQUENCE)`;
  if (isTimed(head, operands)) return ONLY_DURATIVE;
  if (head === "when") return '"when" belongs in an effect; a condition uses "imply"';
  if (head === "oneof" || head === "probabilistic") return `"${head}" belongs in an effect`;
  return head === "preference" ? "preferences (PDDL 3) are not supported" : undefined;
}

/** Reads an effect. Classical action costs go to `costs`, which is absent under `when`, `forall` and chance. */
export function readEffect(checker: Checker, node: Sexpr, scope: Scope, costs?: (number | Atom)[]): ChanceEffect {
  const { report } = checker;
  if (isBareAtom(checker, node)) return readChange(checker, node, scope);
  if (!isList(node)) return report.error(node, `expected an effect in parentheses, found ${describe(node)}`) ?? and([]);
  if (node.items.length === 0) return and([]);
  const head = headOf(node) ?? "";
  const operands = node.items.slice(1);
  if (costs && isCost(node)) {
    const amount = operands[1];
    checker.need(":action-costs", node);
    costs.push(
      isList(amount) ? checker.call(amount, scope, checker.functions, "function") : (numberIn(amount) as number),
    );
    return and([]);
  }
  if (isUpdate(checker, node)) return readUpdate(checker, node, scope);
  switch (head) {
    case "and": {
      const parts = operands.map((item) => readEffect(checker, item, scope, costs));
      return and(parts.filter((_, i) => !(costs && isCost(operands[i]))));
    }
    case "not":
      return takes(checker, node, 1, "one atom") ? not(readChange(checker, operands[0], scope)) : and([]);
    case "when":
      checker.need(":conditional-effects", node);
      if (!takes(checker, node, 2, "a condition and one effect")) return and([]);
      return {
        kind: "when",
        condition: readFormula(checker, operands[0], scope),
        body: readEffect(checker, operands[1], scope),
      };
    case "forall": {
      checker.need(":conditional-effects", node);
      const variables = quantified(checker, node);
      return variables
        ? { kind: "forall", variables, body: readEffect(checker, operands[1], extend(scope, variables)) }
        : and([]);
    }
  }
  if ((head === "oneof" || head === "probabilistic") && !checker.predicates.has(head))
    return readLottery(checker, node, head, (item) => readEffect(checker, item, scope));
  if (isTimed(head, operands)) return report.error(node, ONLY_DURATIVE) ?? and([]);
  if (head === "if" && !checker.predicates.has(head))
    return report.error(node, 'PDDL has no "if"; in an effect, write (when CONDITION EFFECT)') ?? and([]);
  return readChange(checker, node, scope);
}

/** An atom that an effect or the initial state may set. */
export function readChange(checker: Checker, written: Sexpr, scope: Scope): Atom {
  const node = isBareAtom(checker, written) ? asCall(written) : written;
  const head = headOf(node) ?? "";
  if (!isList(node) || head === "=" || CONNECTIVES.has(head)) {
    const hint =
      head === "=" && isList(node) && node.items.some(isList)
        ? '; an effect sets a value with "assign"'
        : head === "imply"
          ? '; an effect uses "when"'
          : "";
    checker.report.error(node, `expected an atom, found ${describe(node)}${hint}`);
    return { kind: "atom", predicate: "", args: [] };
  }
  if (checker.derived.has(head))
    checker.report.error(node, `"${head}" is a derived predicate, so only its rules can set it`);
  return checker.atom(node, scope);
}

/** Reads a text that is one condition. `declare` tells the checker what names it may use. */
export function parseFormula(
  source: Source,
  declare: (report: Report) => Checker,
  free: "closed" | "open" = "closed",
): Formula {
  const report = new Report(source);
  const items = readSexprs(report);
  if (items.length !== 1) report.fatal(items[1] ?? { at: 0 }, "expected exactly one condition");
  const variables = free === "open" ? (source.text.toLowerCase().match(/\?[^\s()?;]+/g) ?? []) : [];
  const formula = readFormula(declare(report), items[0], new Map(variables.map((name) => [name, ["object"]])));
  report.finish();
  return formula;
}
