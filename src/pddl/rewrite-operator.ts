import { effectParts } from "./chance.js";
import { clausesOf, type EffectClause, effectsOf, effectWith, printUpdate, updatesOf } from "./clauses.js";
import { conjoin, conjuncts, literalsIn } from "./formulas.js";
import { fieldsOf, partsIn } from "./outline.js";
import { layOutFormula, printFormula, printOperator, printTyped } from "./print.js";
import { isCost } from "./read-expression.js";
import { headOf, isList, type List, type Sexpr } from "./sexpr.js";
import { appending, endOf, insertion, type Laid, lineBefore, removal, replacement, type Splice } from "./splice.js";
import type { ChanceEffect, Effect, Formula, Operator } from "./syntax.js";

type Part = Formula | ChanceEffect;

/** How a precondition or an effect changes: the parts that go, by their positions, and those that come. */
export interface PartChanges {
  readonly gone: ReadonlyMap<number, Part>;
  readonly added: readonly Part[];
}

/** The items less the others, once for each: unlike a literal, an update or a lottery counts as often as it is written. */
function less<T>(items: readonly T[], others: readonly string[], keyOf: (item: T) => string): T[] {
  const left = [...others];
  return items.filter((item) => {
    const at = left.indexOf(keyOf(item));
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

export function conditionChanges(before: Formula, after: Formula): PartChanges {
  const [had, has] = [conjuncts(before), conjuncts(after)];
  const [old, wanted] = [had, has].map((parts) => new Set(parts.map(printFormula)));
  return {
    gone: new Map([...had.entries()].filter(([, part]) => !wanted.has(printFormula(part)))),
    added: has.filter((part) => !old.has(printFormula(part))),
  };
}

function chanceChanges(before: Operator, after: Operator): PartChanges {
  const [had, has] = [before, after].map(({ chance, effect }) => effectParts(chance ?? effect));
  return {
    gone: new Map(less([...had.entries()], has.map(printFormula), ([, part]) => printFormula(part))),
    added: less(has, had.map(printFormula), printFormula),
  };
}

/** Effects are compared clause by clause, since one effect can be nested in many ways. */
export function effectChanges(before: Operator, after: Operator): PartChanges {
  if (before.chance || after.chance) return chanceChanges(before, after);
  const keyOf = (clause: EffectClause): string => printFormula(effectsOf([clause])[0]);
  const wanted = new Set(clausesOf(after).map(keyOf));
  const [gone, kept] = [new Map<number, Part>(), new Set<string>()];
  let unwritten = updatesOf(after);
  for (const [i, effect] of (effectParts(before.effect) as Effect[]).entries()) {
    const [clauses, updates] = [clausesOf({ ...before, effect }).map(keyOf), updatesOf({ ...before, effect })];
    const rest = less(unwritten, updates.map(printUpdate), printUpdate);
    const isWanted =
      clauses.length + updates.length > 0
        ? clauses.every((key) => wanted.has(key)) && rest.length + updates.length === unwritten.length
        : effectParts(after.effect).some((part) => printFormula(part) === printFormula(effect));
    if (isWanted) {
      for (const key of clauses) kept.add(key);
      unwritten = rest;
    } else gone.set(i, effect);
  }
  const clauses = clausesOf(after).filter((clause) => !kept.has(keyOf(clause)));
  return { gone, added: effectParts(effectWith(clauses, unwritten)) };
}

/** Whether a new part is an old one with another word in it, and so belongs in its place. */
export function succeeds(next: Part, old: Part): boolean {
  if (next.kind !== old.kind) return false;
  if (next.kind === "update" && old.kind === "update") return next.fluent.name === old.fluent.name;
  if (next.kind !== "atom" && next.kind !== "not") return true;
  const [a, b] = [next, old].map((part) => literalsIn(part as Formula)[0]?.atom);
  return a?.predicate === b?.predicate || a?.args.join() === b?.args.join();
}

function rewriteField(text: string, node: Sexpr, { gone, added }: PartChanges): Splice[] {
  const nodes = partsIn(node).filter((each) => !isCost(each));
  const column = (each: Sexpr): number => lineBefore(text, each.at).length;
  const waiting = [...added];
  const splices: Splice[] = [];
  const isConjunction = isList(node) && headOf(node) === "and";
  if (!isConjunction && (gone.size > 0 || partsIn(node).length === 0)) {
    const whole = conjoin(added as Formula[]);
    return gone.size + added.length > 0 ? [replacement(node, layOutFormula(whole, column(node)))] : [];
  }
  for (const [i, old] of gone) {
    const heir = waiting.findIndex((next) => succeeds(next, old));
    splices.push(
      heir < 0
        ? removal(text, nodes[i].at, endOf(nodes[i]))
        : replacement(nodes[i], layOutFormula(waiting.splice(heir, 1)[0], column(nodes[i]))),
    );
  }
  if (waiting.length === 0) return splices;
  const laid = waiting.map((part) => (indent: number) => layOutFormula(part, indent));
  if (isConjunction) return [...splices, appending(text, node, laid)];
  const rest = appending(text, { at: node.at, end: endOf(node), items: [{ at: node.at, word: "and" }, node] }, laid);
  const shifted = rest.text.replaceAll("\n", `\n${" ".repeat("(and ".length)}`);
  return [insertion(node.at, "(and "), insertion(endOf(node), `${shifted})`)];
}

export function rewriteCondition(text: string, node: Sexpr, before: Formula, after: Formula): Splice[] {
  return rewriteField(text, node, conditionChanges(before, after));
}

export function haveSameCosts(a: Operator, b: Operator): boolean {
  return JSON.stringify(a.costs) === JSON.stringify(b.costs);
}

/** Writes a whole action anew. Its comments go ahead of it. */
export function reprint(text: string, action: List, print: Laid): Splice {
  const margin = lineBefore(text, action.at);
  const indent = margin.trim() ? "  " : margin;
  const comments = text.slice(action.at, action.end).match(/;[^\r\n]*/g) ?? [];
  return replacement(action, [...comments, print(indent.length)].join(`\n${indent}`));
}

/** The least changes to an action's text that make it say `after`. */
export function rewriteOperator(text: string, action: List, before: Operator, after: Operator): Splice[] {
  const fields = fieldsOf(action);
  const [parameters, precondition, effect] = [":parameters", ":precondition", ":effect"].map((key) => fields.get(key));
  const [conditions, effects] = [
    conditionChanges(before.precondition, after.precondition),
    effectChanges(before, after),
  ];
  const signature = printTyped(after.parameters);
  const isRetyped = signature !== printTyped(before.parameters);
  const lacksField =
    (isRetyped && !parameters) ||
    (conditions.added.length > 0 && !precondition) ||
    (effects.added.length > 0 && !effect);
  if (lacksField || !haveSameCosts(before, after))
    return [reprint(text, action, (indent) => printOperator(after, indent))];
  return [
    ...(before.name === after.name ? [] : [replacement(action.items[1], after.name)]),
    ...(isRetyped && parameters ? [rewriteList(text, parameters as List, 0, signature)] : []),
    ...(precondition ? rewriteField(text, precondition, conditions) : []),
    ...(effect ? rewriteField(text, effect, effects) : []),
  ];
}

/** Replaces the items of a list from a position on. The comments between them go ahead of the new ones. */
export function rewriteList(text: string, list: List, first: number, items: string): Splice {
  const own = list.items.slice(first);
  if (own.length === 0) return insertion(list.end - 1, `${first > 0 ? " " : ""}${items}`);
  const [from, to] = [own[0].at, endOf(own[own.length - 1])];
  const indent = `\n${lineBefore(text, from).replace(/\S/g, " ")}`;
  const comments = text.slice(from, to).match(/;[^\r\n]*/g) ?? [];
  return { from, to, text: [...comments, ...items.split("\n")].join(indent) };
}
