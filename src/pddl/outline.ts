// Where the parts of a domain stand in its text.
import { headOf, isList, type List, type Sexpr, wordOf } from "./sexpr.js";

/** What a `(define ...)` says that it defines, such as "domain". */
export function kindOf(node: Sexpr): string | undefined {
  return isList(node) && headOf(node) === "define" ? headOf(node.items[1]) : undefined;
}

export function sectionsOf(definition: List, keyword: string): List[] {
  return definition.items.filter(isList).filter((section) => headOf(section) === keyword);
}

export const ACTION_KEYWORDS: readonly string[] = [":action", ":durative-action"];

export function isActionSection(node: Sexpr | undefined): node is List {
  return ACTION_KEYWORDS.includes(headOf(node) ?? "");
}

/** What all the sections of one kind hold, without their keyword. */
export function contentsOf(definition: List, keyword: string): Sexpr[] {
  return sectionsOf(definition, keyword).flatMap(({ items }) => items.slice(1));
}

/** What follows each keyword of an action. */
export function fieldsOf({ items }: List): Map<string, Sexpr> {
  return new Map(
    items.flatMap((item, i) => {
      const key = wordOf(item);
      return i > 0 && key?.startsWith(":") && items[i + 1] ? [[key, items[i + 1]] as const] : [];
    }),
  );
}

/** The parts of a condition or effect, through any depth of `and`. */
export function partsIn(node: Sexpr | undefined): Sexpr[] {
  if (!node || (isList(node) && node.items.length === 0)) return [];
  return isList(node) && headOf(node) === "and" ? node.items.slice(1).flatMap(partsIn) : [node];
}

/** A node on one line, without its comments. */
export function flatText(node: Sexpr): string {
  return isList(node) ? `(${node.items.map(flatText).join(" ")})` : node.word;
}

export const SECTION_ORDER: readonly string[] = [":requirements", ":types", ":constants", ":predicates", ":functions"];
