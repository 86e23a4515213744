import type { Source } from "../support/errors.js";
import { ACTION_COSTS, ARITHMETIC, COMPARATORS, isNumericMetric, REWARD, TOTAL_TIME } from "./expressions.js";
import { isVariable, untyped } from "./formulas.js";
import { contentsOf, fieldsOf, flatText, kindOf, partsIn, sectionsOf } from "./outline.js";
import { asCall, numberIn } from "./read-expression.js";
import { SUBTASKS } from "./read-hierarchy.js";
import { GOAL_MEASURES } from "./read-metric.js";
import { parseProblem } from "./read-problem.js";
import { headOf, isList, Report, readSexprs, type Sexpr, wordOf } from "./sexpr.js";
import type { Domain, Formula, Objective, Problem, Signature } from "./syntax.js";

const CONNECTIVES = ["and", "or", "not", "imply", "always"];

/** The least domain that declares all that a problem's text uses. */
function domainImpliedBy(source: Source): Domain {
  const definitions = readSexprs(new Report(source)).filter(isList);
  const definition = definitions.find((each) => kindOf(each) === "problem") ?? definitions[0];
  const contents = (keyword: string): Sexpr[] => (definition ? contentsOf(definition, keyword) : []);
  const [predicates, functions] = [new Map<string, Signature>(), new Map<string, Signature>()];
  const [types, named] = [new Set<string>(), new Set<string>()];
  const declareTypes = (items: readonly Sexpr[]): void =>
    items.forEach((item, i) => {
      if (wordOf(items[i - 1]) !== "-") return;
      for (const each of isList(item) ? item.items.slice(1) : [item]) types.add(wordOf(each) ?? "object");
    });
  const isQuantity = (node: Sexpr): boolean =>
    isList(node) || (numberIn(node) !== undefined && !contents(":objects").some((each) => wordOf(each) === node.word));
  const visit = (written: Sexpr, table: Map<string, Signature> = predicates): void => {
    const node = asCall(written);
    const name = headOf(node);
    if (name === undefined) return;
    const [, first, second] = node.items;
    const rest = node.items.slice(1);
    if (CONNECTIVES.includes(name)) for (const each of rest) visit(each);
    else if (name === "at" && isList(second)) visit(second);
    else if ((name === "forall" || name === "exists") && isList(first) && second) {
      declareTypes(first.items);
      visit(second);
    } else if (
      Object.hasOwn(table === functions ? ARITHMETIC : COMPARATORS, name) &&
      (name !== "=" || rest.some(isQuantity))
    )
      for (const each of rest.filter((item) => numberIn(item) === undefined)) visit(asCall(each), functions);
    else if (!rest.some(isList)) {
      for (const term of rest) named.add(wordOf(term) as string);
      if (name !== "=" && !table.has(name))
        table.set(name, { name, parameters: untyped(rest.map((_, i) => `?x${i + 1}`)) });
    }
  };
  const objects = contents(":objects");
  for (const node of [...contents(":metric"), ...contents(":goal-reward")].filter(isList)) visit(node, functions);
  for (const name of [TOTAL_TIME.name, ...GOAL_MEASURES]) functions.delete(name);
  declareTypes(objects);
  for (const node of [...contents(":init"), ...contents(":goal"), ...contents(":constraints")]) visit(node);
  const tasks = new Map<string, Signature>();
  for (const fields of definition ? sectionsOf(definition, ":htn").map(fieldsOf) : []) {
    const parameters = fields.get(":parameters");
    if (isList(parameters)) declareTypes(parameters.items);
    for (const node of SUBTASKS.flatMap((key) => partsIn(fields.get(key))))
      visit(isList(node) && isList(node.items[1]) ? node.items[1] : node, tasks);
    for (const node of partsIn(fields.get(":constraints")).filter((each) => !flatText(each).includes("sortof")))
      visit(node);
  }
  objects.forEach((item, i) => void (wordOf(objects[i - 1]) !== "-" && named.delete(wordOf(item) ?? "")));
  return {
    name: wordOf(contents(":domain")[0]) ?? "domain",
    requirements: functions.has(REWARD.name) ? [":rewards"] : [],
    types: untyped([...types]),
    constants: untyped([...named].filter((name) => !isVariable(name))),
    predicates: [...predicates.values()],
    functions: [...functions.values()],
    axioms: [],
    operators: [],
    hierarchy: { tasks: [...tasks.values()], methods: [] },
  };
}

/**
 * Reads a problem with no domain to check it against. An object that it does not declare is taken for a constant.
 * @throws InputError if it is not PDDL, or contradicts itself.
 */
export function parseOpenProblem(text: string, file: string = "problem.pddl"): Problem {
  return parseProblem(text, domainImpliedBy({ file, text }), file).problem;
}

/** Reads a goal in whatever words it uses. */
export function parseOpenGoal(text: string, problem: string): Formula {
  return parseOpenProblem(`(define (problem p) (:goal ${text}))`, `the goal of ${problem}`).goal;
}

/** The same for a metric as a trace has it: `metric` for plain action costs, and any other as its `objective`. */
export function parseOpenMetric(
  { metric, objective }: { readonly metric?: boolean; readonly objective?: string },
  problem: string,
): Objective | undefined {
  if (objective === undefined) return metric ? ACTION_COSTS : undefined;
  // Without a value, `minimize (total-time)` would be read as no metric at all.
  const source = `(define (problem p) (:init (= (total-time) 0)) (:goal (and)) (:metric ${objective}))`;
  const read = parseOpenProblem(source, `the metric of ${problem}`).metric;
  return read && !isNumericMetric(read) ? { ...read, mayFall: true } : read;
}

/** The same for what `printTimedLiteral` wrote. */
export function parseOpenTimed(texts: readonly string[] | undefined, problem: string): Problem["timed"] {
  const source = `(define (problem p) (:init ${texts?.join(" ")}) (:goal (and)))`;
  return texts && parseOpenProblem(source, `the timed literals of ${problem}`).timed;
}

/** The same for what `printNetwork` wrote. */
export function parseOpenNetwork(text: string | undefined, problem: string): Problem["network"] {
  return text === undefined
    ? undefined
    : parseOpenProblem(`(define (problem p) ${text})`, `the tasks of ${problem}`).network;
}
