import { didYouMean } from "../support/errors.js";
import type { Checker } from "./checker.js";
import { contentsOf, kindOf, sectionsOf } from "./outline.js";
import { describe, headOf, isList, type List, readSexprs, type Sexpr } from "./sexpr.js";

const REFUSED: ReadonlyMap<string, string> = new Map([
  [":process", "processes (PDDL+) are not supported"],
  [":event", "events (PDDL+) are not supported"],
  [":axiom", 'PDDL 1.2 axioms are not supported; write them as ":derived"'],
]);

const OTHER_KIND = { domain: "problem", problem: "domain" } as const;

/** The frame that domains and problems share: `(define (KIND name) sections...)`. */
export interface Definition {
  readonly node: List;
  readonly name: string;
  /** The sections with this keyword, in order. */
  sections(keyword: string): List[];
  /** What those sections hold. */
  contents(keyword: string): Sexpr[];
}

/** A file may hold a domain and a problem together, as PPDDL's often do. */
export function readDefinition(checker: Checker, kind: "domain" | "problem", keywords: readonly string[]): Definition {
  const report = checker.report;
  const items = readSexprs(report).filter((item) => headOf(item) !== "in-package");
  const own = items.filter((item) => kindOf(item) !== OTHER_KIND[kind]);
  const [node, extra] = own.length > 0 ? own : items;
  if (!isList(node) || headOf(node) !== "define") {
    return report.fatal(node ?? { at: 0 }, `expected "(define (${kind} NAME) ...)", found ${describe(node)}`);
  }
  if (extra && kindOf(extra) === kind) report.error(extra, `this is a second ${kind}; give each a file of its own`);
  else if (extra) report.error(extra, `expected the end of the file after the ${kind}, found ${describe(extra)}`);
  const [, title, ...rest] = node.items;
  if (!isList(title) || headOf(title) !== kind) {
    const swapped = headOf(title) === OTHER_KIND[kind] ? "; are the two files swapped?" : "";
    return report.fatal(title ?? node, `expected "(${kind} NAME)", found ${describe(title)}${swapped}`);
  }
  const name = checker.name(title.items[1], title, `the name of the ${kind}`) ?? "";
  if (title.items.length > 2) report.error(title.items[2], `the name of a ${kind} must be one word`);
  for (const section of rest) {
    const keyword = headOf(section);
    if (keyword === undefined)
      report.error(section, `expected a section such as "(${keywords[1]} ...)", found ${describe(section)}`);
    else if (!keywords.includes(keyword)) {
      report.error(
        section,
        REFUSED.get(keyword) ?? `a ${kind} has no section "${keyword}"${didYouMean(keyword, keywords)}`,
      );
    }
  }
  return {
    node,
    name,
    sections: (keyword) => sectionsOf(node, keyword),
    contents: (keyword) => contentsOf(node, keyword),
  };
}
