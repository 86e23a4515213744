// HDDL's tasks, methods and task networks (Höller et al., 2020).

import { didYouMean } from "../support/errors.js";
import { type Checker, extend, type Scope } from "./checker.js";
import { conjuncts } from "./formulas.js";
import { neighboursIn } from "./networks.js";
import { partsIn } from "./outline.js";
import type { Definition } from "./read-definition.js";
import { readFields, readParameters } from "./read-fields.js";
import { readFormula } from "./read-formula.js";
import { describe, headOf, isList, type List, type Sexpr, wordOf } from "./sexpr.js";
import { isAction } from "./snaps.js";
import {
  type Atom,
  and,
  atom,
  type Domain,
  type Formula,
  type Operator,
  type Signature,
  type TaskMethod,
  type TaskNetwork,
} from "./syntax.js";

export const SUBTASKS = [":subtasks", ":ordered-subtasks", ":tasks", ":ordered-tasks"];
const ORDERING = [":ordering", ":order"];
const NETWORK_FIELDS = [":parameters", ...SUBTASKS, ...ORDERING, ":constraints"];

type Signatures = ReadonlyMap<string, Signature>;
type Pair = readonly [number, number];

function signaturesOf(all: readonly Signature[]): Map<string, Signature> {
  return new Map(all.map((each) => [each.name, each]));
}

function readTask(checker: Checker, node: Sexpr, scope: Scope, known: Signatures): Atom {
  if (isList(node)) return checker.call(node, scope, known, "task");
  checker.report.error(node, `expected a task in parentheses, found ${describe(node)}`);
  return atom("");
}

/** Both `(< a b)` and `(a < b)` are in use. */
function readPair({ report }: Checker, node: Sexpr, labels: ReadonlyMap<string, number>): Pair[] {
  const items = isList(node) ? node.items : [];
  const names = items.filter((item, i) => i > 1 || wordOf(item) !== "<");
  if (items.length !== 3 || names.length !== 2)
    return report.error(node, `expected an order such as "(< first second)", found ${describe(node)}`) ?? [];
  const [before, after] = names.map((item) => {
    const label = wordOf(item) ?? "";
    return (
      labels.get(label) ??
      report.error(item, `no subtask has the label ${describe(item)}${didYouMean(label, labels.keys())}`)
    );
  });
  return before === undefined || after === undefined ? [] : [[before, after]];
}

/** The positions in an order that the pairs allow, and otherwise as written. Those on or after a cycle are missing. */
function linearised(network: Pick<TaskNetwork, "subtasks" | "ordering">): number[] {
  const neighbours = neighboursIn(network);
  const waits = neighbours.map(({ before }) => before.length);
  const order: number[] = [];
  for (const ready = [...waits.keys()].filter((i) => waits[i] === 0).reverse(); ready.length > 0; ) {
    const next = ready.pop() as number;
    order.push(next);
    const freed = neighbours[next].after.filter((i) => --waits[i] === 0);
    if (freed.length > 0 && ready.push(...freed) > 1) ready.sort((a, b) => b - a);
  }
  return order;
}

/** `(sortof ?x - type)` says that a variable has a narrower type. */
function readConstraint(checker: Checker, node: Sexpr, scope: Scope): Formula {
  const [inner] = headOf(node) === "not" ? (node as List).items.slice(1) : [node];
  if (headOf(inner) !== "sortof") return readFormula(checker, node, scope);
  const [{ name, types } = { name: "", types: [] }] = checker.variables((inner as List).items.slice(1));
  if (!scope.has(name)) checker.report.error(inner, 'expected "(sortof ?parameter - type)"');
  const same = `${name}-sort`;
  const body: Formula = { kind: "exists", variables: [{ name: same, types }], body: atom("=", same, name) };
  return inner === node ? body : { kind: "not", body };
}

function readNetwork(checker: Checker, fields: ReadonlyMap<string, Sexpr>, known: Signatures): TaskNetwork {
  const { report } = checker;
  const parameters = readParameters(checker, fields);
  const scope = extend(new Map(), parameters);
  const [key, second] = [...fields.keys()].filter((each) => SUBTASKS.includes(each));
  if (second) report.error(fields.get(second) as Sexpr, `give the subtasks once, under ${key} or under ${second}`);
  const labels = new Map<string, number>();
  const subtasks = partsIn(fields.get(key)).map((node, i) => {
    const [label, task, more] = isList(node) ? node.items : [];
    if (!isList(task) || more) return readTask(checker, node, scope, known);
    const name = checker.name(label, node, "a label for the subtask") ?? "";
    if (labels.has(name)) report.error(label, `two subtasks have the label "${name}"`);
    labels.set(name, i);
    return readTask(checker, task, scope, known);
  });
  const written = ORDERING.flatMap((each) => partsIn(fields.get(each)));
  const ordering = [
    ...(key?.startsWith(":ordered") ? subtasks.slice(1).map((_, i): Pair => [i, i + 1]) : []),
    ...written.flatMap((node) => readPair(checker, node, labels)),
  ];
  const order = linearised({ subtasks, ordering });
  const places = new Map(order.map((position, i) => [position, i]));
  const stuck = [...labels].flatMap(([name, i]) => (places.has(i) ? [] : name));
  if (stuck.length > 0) report.error(written[0], `this ordering has a cycle, so ${stuck.join(", ")} can never begin`);
  const condition = fields.get(":precondition");
  const constraints = partsIn(fields.get(":constraints")).map((node) => readConstraint(checker, node, scope));
  return {
    parameters,
    precondition: and([...(condition ? conjuncts(readFormula(checker, condition, scope)) : []), ...constraints]),
    subtasks: order.map((i) => subtasks[i]),
    ordering: ordering.map(([before, after]) => [places.get(before) ?? 0, places.get(after) ?? 0]),
  };
}

function readMethod(checker: Checker, section: List, known: Signatures, actions: Signatures): TaskMethod {
  const { report } = checker;
  const name = checker.name(section.items[1], section, "the name of the method") ?? "";
  const owner = `the method "${name}"`;
  const fields = readFields(checker, name ? section.items.slice(2) : [], owner, [
    ":task",
    ":precondition",
    ...NETWORK_FIELDS,
  ]);
  const [network, head] = [readNetwork(checker, fields, known), fields.get(":task")];
  if (!head && name) report.error(section, `${owner} does not say which :task it does`);
  const task = head ? readTask(checker, head, extend(new Map(), network.parameters), known) : atom("");
  if (head && actions.has(task.predicate))
    report.error(head, `"${task.predicate}" is an action, and only a :task can have methods`);
  return { name, task, ...network };
}

export function readHierarchy(
  checker: Checker,
  definition: Definition,
  operators: readonly Operator[],
): Pick<Domain, "hierarchy"> {
  const { report } = checker;
  const [declared, written] = [definition.sections(":task"), definition.sections(":method")];
  const first: List | undefined = declared[0] ?? written[0];
  if (!first) return {};
  checker.need(":hierarchy", first);
  const actions = signaturesOf(operators.filter(isAction));
  const known = new Map(actions);
  const tasks = declared.map((section) => {
    const name = checker.name(section.items[1], section, "the name of the task") ?? "";
    const fields = readFields(checker, name ? section.items.slice(2) : [], `the task "${name}"`, [":parameters"]);
    if (known.has(name))
      report.error(
        section,
        actions.has(name) ? `"${name}" is both a task and an action` : `the task "${name}" is defined twice`,
      );
    const task = { name, parameters: readParameters(checker, fields) };
    known.set(name, task);
    return task;
  });
  const names = new Set<string>();
  const methods = written.map((section) => {
    const method = readMethod(checker, section, known, actions);
    if (names.size === names.add(method.name).size)
      report.error(section, `the method "${method.name}" is defined twice`);
    return method;
  });
  const done = new Set(methods.map(({ task }) => task.predicate));
  for (const [i, { name }] of tasks.entries())
    if (!done.has(name)) report.warn(declared[i], `no method does the task "${name}"`);
  return { hierarchy: { tasks, methods } };
}

export function readInitialNetwork(checker: Checker, definition: Definition, domain: Domain): TaskNetwork | undefined {
  const [section, second] = definition.sections(":htn");
  if (second) checker.report.error(second, "a problem has one :htn");
  if (!section) return undefined;
  const known = signaturesOf([...domain.operators.filter(isAction), ...(domain.hierarchy?.tasks ?? [])]);
  return readNetwork(checker, readFields(checker, section.items.slice(1), ":htn", NETWORK_FIELDS), known);
}
