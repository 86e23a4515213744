import { type Diagnostic, didYouMean, type Source } from "../support/errors.js";
import { Checker, type Scope } from "./checker.js";
import { plainUpdate } from "./clauses.js";
import { COMPARATORS, fluent, OPERATIONS, printExpression, REWARD } from "./expressions.js";
import { namesOf } from "./formulas.js";
import { kindOf } from "./outline.js";
import { printFormula } from "./print.js";
import { readConstraints } from "./read-constraints.js";
import { readDefinition } from "./read-definition.js";
import { asCall, isTotalCost, numberIn, readFluent } from "./read-expression.js";
import { parseFormula, readChange, readFormula } from "./read-formula.js";
import { readInitialNetwork } from "./read-hierarchy.js";
import { readMetric } from "./read-metric.js";
import { hasRewards } from "./requirements.js";
import { describe, headOf, isList, type List, Report, readSexprs, type Sexpr, wordOf } from "./sexpr.js";
import {
  type Atom,
  and,
  type Domain,
  type Formula,
  not,
  type Problem,
  type TimedLiteral,
  type Typed,
} from "./syntax.js";
import { unvaluedFunctions } from "./unvalued.js";

const SECTIONS = [
  ":domain",
  ":objects",
  ":requirements",
  ":htn",
  ":init",
  ":goal",
  ":goal-reward",
  ":constraints",
  ":metric",
  ":length",
];
const NO_VARIABLES: Scope = new Map();

/** A problem with the warnings about its text. */
export interface ProblemFile {
  readonly problem: Problem;
  readonly warnings: readonly Diagnostic[];
}

/** Whether a text has a problem in it, alone or beside a domain. */
export function definesProblem(source: Source): boolean {
  return readSexprs(new Report(source)).some((item) => kindOf(item) === "problem");
}

/**
 * Reads a PDDL problem and checks it against its domain.
 * @throws InputError with every error of the file, each with its line and column.
 */
export function parseProblem(text: string, domain: Domain, file: string = "problem.pddl"): ProblemFile {
  const report = new Report({ file, text });
  const checker = new Checker(report, domain);
  const definition = readDefinition(checker, "problem", SECTIONS);

  const [named] = definition.contents(":domain");
  if (wordOf(named) !== domain.name)
    report.warn(named ?? definition.node, `the problem does not name its domain, "${domain.name}"`);
  const objects = checker.declareObjects(
    definition.sections(":objects").flatMap((section) => checker.typedList(section.items.slice(1), "object")),
  );
  const { init, values, timed } = readInit(checker, definition.contents(":init"));

  const goals = definition.contents(":goal");
  const network = readInitialNetwork(checker, definition, domain);
  if (goals.length === 0 && !network)
    report.error(
      definition.sections(":goal")[0] ?? definition.node,
      'the problem has no goal; write "(:goal (and))" for an empty one',
    );
  if (goals.length > 1) report.error(goals[1], 'a problem has one goal; join several with "and"');
  const goal = goals.length > 0 ? readFormula(checker, goals[0], NO_VARIABLES) : and([]);

  if (hasRewards(domain)) values[printExpression(REWARD)] ??= 0;
  const metric = readMetric(checker, definition, domain, values);
  if (definition.sections(":metric").length === 0 && domain.operators.some(({ costs }) => costs.length > 0)) {
    report.warn(
      definition.node,
      'without "(:metric minimize (total-cost))" the domain\'s costs are ignored and each step costs 1',
    );
  }
  const problem = {
    name: definition.name,
    domain: domain.name,
    objects,
    init,
    ...(timed.length > 0 && { timed: timed.sort((a, b) => a.time - b.time) }),
    goal,
    ...(network && { network }),
    values,
    metric,
    ...readConstraints(checker, definition),
  };
  for (const name of unvaluedFunctions(domain, problem))
    report.warn(
      definition.sections(":init")[0] ?? definition.node,
      `"${name}" is used, but :init gives it no value and no action assigns one; a missing value is not 0`,
    );
  report.finish();
  return { problem, warnings: report.warnings };
}

/** Whether a list that starts so speaks of a number, and so cannot be an atom. */
function isNumberStatement({ predicates, functions }: Checker, head: string): boolean {
  const isOperator = head !== "=" && (Object.hasOwn(COMPARATORS, head) || Object.hasOwn(OPERATIONS, head));
  return !predicates.has(head) && (isOperator || functions.has(head));
}

function isUndeclared({ functions, predicates, objects }: Checker, node: Sexpr): boolean {
  const name = headOf(asCall(node));
  if (name === undefined || isTotalCost(node) || asCall(node).items.some(isList)) return false;
  return !functions.has(name) && !predicates.has(name) && (isList(node) || !objects.has(name));
}

/** Competition problems set functions that their domain has dropped. Only a likely misspelling is an error. */
function reportUndeclared(
  { report, functions }: Checker,
  calls: readonly List[],
  values: Record<string, number>,
): void {
  const warned = new Set<string>();
  for (const call of calls) {
    const [name, ...args] = call.items.map((item) => wordOf(item) ?? "");
    const unset = [...functions.values()].filter(
      (each) => each.parameters.length === args.length && !(printExpression(fluent(each.name, args)) in values),
    );
    const hint = didYouMean(name, namesOf(unset));
    if (hint) report.error(call.items[0], `unknown function "${name}"${hint}`);
    else if (warned.size < warned.add(name).size)
      report.warn(call.items[0], `the domain has no function "${name}", so its value is ignored`);
  }
}

/** Reads `(at TIME LITERAL)`. Like most temporal planners, it also takes a value for the literal. */
function readTimedLiteral(checker: Checker, node: List): TimedLiteral[] {
  const { report } = checker;
  const [, when, change, more] = node.items;
  const [time, [, first, second, third]] = [numberIn(when), (change as List).items];
  if (time === undefined || time < 0 || more)
    return report.error(node, 'a timed literal is written "(at TIME LITERAL)", with a time of 0 or more') ?? [];
  if (headOf(change) === "not" && first && !second)
    return [{ time, effect: not(readChange(checker, first, NO_VARIABLES)) }];
  const amount = headOf(change) === "=" && !third ? numberIn(second) : undefined;
  if (amount === undefined) return [{ time, effect: readChange(checker, change, NO_VARIABLES) }];
  return [{ time, effect: plainUpdate("assign", readFluent(checker, first, NO_VARIABLES), amount).update }];
}

function readInit(
  checker: Checker,
  nodes: readonly Sexpr[],
): { init: Atom[]; values: Record<string, number>; timed: TimedLiteral[] } {
  const { report } = checker;
  const timed: TimedLiteral[] = [];
  const init: Atom[] = [];
  const values: Record<string, number> = {};
  const denied = new Map<string, Sexpr>();
  const undeclared: List[] = [];
  const read = (node: Sexpr): void => {
    const head = headOf(node);
    const [, first, second] = isList(node) ? node.items : [];
    if (head === "and" && isList(node)) node.items.slice(1).forEach(read);
    else if (head === "not" && first && !second)
      denied.set(printFormula(readChange(checker, first, NO_VARIABLES)), node);
    else if (["probabilistic", "oneof", "unknown"].includes(head ?? "") && isList(node) && node.items.some(isList))
      report.error(node, `"${head}" is not supported in :init: give one first state, and let the world hide it`);
    else if (head === "at" && isList(second)) timed.push(...readTimedLiteral(checker, node as List));
    else if (head === "=" && second && isUndeclared(checker, first) && numberIn(second) !== undefined)
      undeclared.push(asCall(first));
    else if (head === "=" && second && (isList(first) || isTotalCost(first) || checker.functions.has(first.word))) {
      const term = printExpression(readFluent(checker, first, NO_VARIABLES));
      const value = numberIn(second) ?? report.error(second, `expected a number, found ${describe(second)}`) ?? 0;
      if (term in values && values[term] !== value) report.error(node, `${term} already has the value ${values[term]}`);
      values[term] = value;
    } else if (isList(node) && isNumberStatement(checker, head ?? ""))
      report.error(node, 'a value in :init is written "(= (FUNCTION ARGS) NUMBER)"');
    else init.push(readChange(checker, node, NO_VARIABLES));
  };
  nodes.forEach(read);
  reportUndeclared(checker, undeclared, values);
  for (const fact of denied.size > 0 ? init.map(printFormula) : []) {
    const node = denied.get(fact);
    if (node) report.error(node, `${fact} is listed as both true and false`);
  }
  return { init, values, timed };
}

/** Reads one condition over a problem's objects, such as a goal that arrives during a run. */
export function parseCondition(
  text: string,
  domain: Domain,
  objects: readonly Typed[],
  file: string = "goal",
): Formula {
  return parseFormula({ file, text }, (report) => {
    const checker = new Checker(report, domain);
    checker.declareObjects(objects);
    return checker;
  });
}
