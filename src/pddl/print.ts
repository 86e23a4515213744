import { printExpression, printNumber, printObjective } from "./expressions.js";
import { conjuncts } from "./formulas.js";
import { isTotallyOrdered } from "./networks.js";
import { actionNameOf, isAction, isSnap, momentOf, snapsOf } from "./snaps.js";
import {
  type Axiom,
  and,
  type ChanceEffect,
  type Domain,
  type DurationBound,
  type Formula,
  type Operator,
  type Problem,
  type Signature,
  type TaskMethod,
  type TaskNetwork,
  type TimedLiteral,
  type Typed,
} from "./syntax.js";

const WIDTH = 100;
/** A chance is printed with at most so many decimals, or else as a fraction with at most this denominator. */
const CHANCE = { decimals: 9, denominator: 1000 };
/** What a line of names leaves free, for its indent and its type. */
const MARGIN = 30;

/** A list to lay out: an opening, and parts that go one to a line when the whole does not fit on one. */
type Doc = string | { readonly open: string; readonly parts: readonly Doc[] };

function flat(doc: Doc): string {
  return typeof doc === "string" ? doc : `(${[doc.open, ...doc.parts.map(flat)].join(" ")})`;
}

function layout(doc: Doc, indent: number, column: number = indent): string {
  const line = flat(doc);
  // Far to the right, as in an author's long line, breaking it up would gain no room.
  if (typeof doc === "string" || column + line.length <= WIDTH || indent > WIDTH / 2) return line;
  return block(
    doc.open,
    doc.parts.map((part) => layout(part, indent + 2)),
    indent,
  );
}

function block(open: string, lines: readonly string[], indent: number): string {
  return `(${[open, ...lines].join(`\n${" ".repeat(indent + 2)}`)})`;
}

/** As a fraction where that is exact and no short decimal is. */
function printChance(chance: number): string {
  if (Number(chance.toFixed(CHANCE.decimals)) === chance) return chance.toFixed(CHANCE.decimals).replace(/\.?0+$/, "");
  for (let parts = 3; parts <= CHANCE.denominator; parts++)
    if (Math.round(chance * parts) / parts === chance) return `${Math.round(chance * parts)}/${parts}`;
  return String(chance);
}

function docOf(node: Formula | ChanceEffect): Doc {
  switch (node.kind) {
    case "oneof":
      return { open: node.kind, parts: node.outcomes.map(({ effect }) => docOf(effect)) };
    case "probabilistic": {
      const parts = node.outcomes.flatMap(({ chance, effect }) => [printChance(chance), docOf(effect)]);
      return parts.length === 2 ? { open: `${node.kind} ${parts[0]}`, parts: [parts[1]] } : { open: node.kind, parts };
    }
    case "atom":
      return node.args.length === 0 ? `(${node.predicate})` : `(${node.predicate} ${node.args.join(" ")})`;
    case "comparison":
      return { open: node.comparator, parts: [node.left, node.right].map(printExpression) };
    case "update":
      return { open: `${node.operation} ${printExpression(node.fluent)}`, parts: [printExpression(node.amount)] };
    case "not":
      return { open: "not", parts: [docOf(node.body)] };
    case "and":
    case "or":
      return { open: node.kind, parts: node.parts.map(docOf) };
    case "imply":
    case "when":
      return { open: node.kind, parts: [docOf(node.condition), docOf(node.body)] };
    default:
      return { open: `${node.kind} (${printTyped(node.variables)})`, parts: [docOf(node.body)] };
  }
}

/** A condition or effect on one line. */
export function printFormula(node: Formula | ChanceEffect): string {
  return flat(docOf(node));
}

/** A condition or effect that starts at this column, on as many lines as it needs. */
export function layOutFormula(node: Formula | ChanceEffect, indent: number): string {
  return layout(docOf(node), indent);
}

export function printType(types: readonly string[]): string {
  return types.length === 1 ? types[0] : `(either ${types.join(" ")})`;
}

/** Runs of names with one type, each cut to fit a line. */
export function typedLines(items: readonly Typed[]): string[] {
  const untyped = items.every(({ types }) => printType(types) === "object");
  const lines: string[] = [];
  let line = "";
  items.forEach(({ name, types }, i) => {
    const endsRun = i + 1 === items.length || printType(items[i + 1].types) !== printType(types);
    line += line ? ` ${name}` : name;
    if (!endsRun && line.length < WIDTH - MARGIN) return;
    lines.push(endsRun && !untyped ? `${line} - ${printType(types)}` : line);
    line = "";
  });
  return lines;
}

export function printTyped(items: readonly Typed[]): string {
  return typedLines(items).join(" ");
}

export function printSignature({ name, parameters }: Signature): string {
  return `(${[name, ...typedLines(parameters)].join(" ")})`;
}

function section(keyword: string, parts: readonly Doc[]): string[] {
  return parts.length === 0 ? [] : [layout({ open: keyword, parts }, 2)];
}

export function constraintSection({ constraints = [] }: Pick<Domain, "constraints">): string[] {
  const parts = constraints.map((each) => ({ open: "always", parts: [docOf(each)] }));
  return section(":constraints", parts.length > 1 ? [{ open: "and", parts }] : parts);
}

export function printConstraint(constraint: Formula): string {
  return `(always ${printFormula(constraint)})`;
}

function effectDocOf({ costs, chance, effect: usual }: Operator): Doc {
  const effect = chance ?? usual;
  const increases = costs.map(
    (cost) => `(increase (total-cost) ${typeof cost === "number" ? cost : printFormula(cost)})`,
  );
  const changes = effect.kind === "and" ? effect : and([effect]);
  return increases.length === 0 ? docOf(effect) : { open: "and", parts: [...changes.parts.map(docOf), ...increases] };
}

function printAction(
  title: string,
  { parameters }: Signature,
  fields: Readonly<Record<string, Doc | undefined>>,
  indent: number,
): string {
  const lines = Object.entries(fields).flatMap(([key, doc]) =>
    doc === undefined ? [] : `${key} ${layout(doc, indent + 2, indent + 3 + key.length)}`,
  );
  return block(title, [`:parameters (${printTyped(parameters)})`, ...lines], indent);
}

export function printDuration(bounds: readonly DurationBound[]): string {
  const parts = bounds.map(({ comparator, expression }) => `(${comparator} ?duration ${printExpression(expression)})`);
  return parts.length === 1 ? parts[0] : parts.length === 0 ? "()" : `(and ${parts.join(" ")})`;
}

/** A durative action, or as much of it as these snap actions say. */
export function printDurative(snaps: readonly Operator[], indent: number = 2): string {
  const [{ name, duration }] = snaps;
  const conjunctsOf = (doc: Doc): readonly Doc[] =>
    typeof doc !== "string" && doc.open === "and" ? doc.parts.flatMap(conjunctsOf) : [doc];
  const timed = (docFor: (snap: Operator) => Doc): Doc => ({
    open: "and",
    parts: snaps.flatMap((snap) =>
      conjunctsOf(docFor(snap)).map((part) => ({ open: momentOf(snap.name), parts: [part] })),
    ),
  });
  const fields = {
    ":duration": duration && printDuration(duration),
    ":condition": timed(({ precondition }) => docOf(precondition)),
    ":effect": momentOf(name) === "over all" ? undefined : timed(effectDocOf),
  };
  return printAction(`:durative-action ${actionNameOf(name)}`, snaps[0], fields, indent);
}

/** An operator as it stands in a domain file, at this indent. A snap action is its own part of the durative action. */
export function printOperator(operator: Operator, indent: number = 2): string {
  if (isSnap(operator)) return printDurative([operator], indent);
  const fields = { ":precondition": docOf(operator.precondition), ":effect": effectDocOf(operator) };
  return printAction(`:action ${operator.name}`, operator, fields, indent);
}

/** The whole action that an operator of a domain is a part of. */
export function printActionOf(domain: Pick<Domain, "operators">, operator: Operator, indent: number = 2): string {
  const snaps = isSnap(operator) && snapsOf(domain, operator.name);
  return snaps ? printDurative(snaps, indent) : printOperator(operator, indent);
}

export function printTimedLiteral({ time, effect }: TimedLiteral): string {
  const change =
    effect.kind === "update"
      ? `(= ${printExpression(effect.fluent)} ${printExpression(effect.amount)})`
      : printFormula(effect);
  return `(at ${printNumber(time)} ${change})`;
}

function networkLines(network: TaskNetwork, conditionKey: string): string[] {
  const { parameters, precondition, subtasks, ordering } = network;
  const isChain = isTotallyOrdered(network);
  const fields: [string, readonly Doc[]][] = [
    [conditionKey, conjuncts(precondition).map(docOf)],
    isChain
      ? [":ordered-subtasks", subtasks.map(docOf)]
      : [":subtasks", subtasks.map((each, i) => `(t${i} ${printFormula(each)})`)],
    [":ordering", isChain ? [] : ordering.map(([before, after]) => `(< t${before} t${after})`)],
  ];
  return [
    `:parameters (${printTyped(parameters)})`,
    ...fields.flatMap(([key, parts]) =>
      parts.length > 0 ? `${key} ${layout({ open: "and", parts }, 4, 5 + key.length)}` : [],
    ),
  ];
}

export function printNetwork(network: TaskNetwork): string {
  return block(":htn", networkLines(network, ":constraints"), 2);
}

export function printMethod(method: TaskMethod, indent: number = 2): string {
  const lines = networkLines(method, ":precondition").toSpliced(1, 0, `:task ${printFormula(method.task)}`);
  return block(`:method ${method.name}`, lines, indent);
}

/** The domain as a PDDL file, which reads back to the same domain. */
export function printDomain(domain: Domain): string {
  const parts = [
    ...section(":requirements", domain.requirements),
    ...section(":types", typedLines(domain.types)),
    ...section(":constants", typedLines(domain.constants)),
    ...section(":predicates", domain.predicates.map(printSignature)),
    ...section(
      ":functions",
      domain.functions.map((each) => `${printSignature(each)} - number`),
    ),
    ...constraintSection(domain),
  ];
  const definitions = [
    ...domain.axioms.map(printAxiom),
    ...(domain.hierarchy?.tasks ?? []).map((task) => printAction(`:task ${task.name}`, task, {}, 2)),
    ...(domain.hierarchy?.methods ?? []).map((each) => printMethod(each)),
    ...domain.operators.filter(isAction).map((operator) => printActionOf(domain, operator)),
  ];
  return `(define (domain ${domain.name})${parts.map((part) => `\n  ${part}`).join("")}${definitions.map((each) => `\n\n  ${each}`).join("")})\n`;
}

/** The problem as a PDDL file, which reads back to the same problem. */
export function printProblem(problem: Problem): string {
  const objective = problem.metric;
  const values = Object.entries(problem.values ?? {}).map(([term, value]) => `(= ${term} ${printNumber(value)})`);
  const timed = problem.timed?.map(printTimedLiteral) ?? [];
  const parts = [
    `(:domain ${problem.domain})`,
    ...section(":objects", typedLines(problem.objects)),
    ...(problem.network ? [printNetwork(problem.network)] : []),
    layout({ open: ":init", parts: [...problem.init.map(docOf), ...values, ...timed] }, 2),
    ...section(":goal", [docOf(problem.goal)]),
    ...constraintSection(problem),
    ...(objective ? [`(:metric ${printObjective(objective)})`] : []),
  ];
  return `${block(`define (problem ${problem.name})`, parts, 0)}\n`;
}

export function printAxiom(axiom: Axiom): string {
  return layout({ open: `:derived ${printSignature(axiom)}`, parts: [docOf(axiom.body)] }, 2);
}
