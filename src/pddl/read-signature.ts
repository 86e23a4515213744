import { Checker } from "./checker.js";
import { untyped } from "./formulas.js";
import { describe, isList, Report, readSexprs } from "./sexpr.js";
import type { Signature } from "./syntax.js";
import { TypeHierarchy } from "./types.js";

/**
 * Reads an action as a world lists it: `(move ?from - room ?to - room)`. Its types need no declaration.
 * @throws InputError if it is anything else.
 */
export function parseSignature(text: string): Signature {
  const report: Report = new Report({ file: "action", text });
  const [node, extra] = readSexprs(report);
  if (!isList(node) || extra)
    report.fatal(extra ?? node ?? { at: 0 }, `expected one action, found ${describe(extra ?? node)}`);
  const checker = new Checker(report);
  checker.hierarchy = new TypeHierarchy(untyped(text.toLowerCase().match(/[^\s()-][^\s()]*/g) ?? []));
  const name = checker.name(node.items[0], node, "the name of an action") ?? "";
  const parameters = checker.variables(node.items.slice(1));
  report.finish();
  return { name, parameters };
}
