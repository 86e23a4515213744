import { didYouMean } from "../support/errors.js";
import type { Checker } from "./checker.js";
import { describe, isList, type Sexpr, wordOf } from "./sexpr.js";
import type { Typed } from "./syntax.js";

/**
 * Reads keywords, each with its value.
 * @param owner How errors name what they belong to, such as `the action "move"`.
 */
export function readFields(
  { report }: Checker,
  items: readonly Sexpr[],
  owner: string,
  keys: readonly string[],
): Map<string, Sexpr> {
  const fields = new Map<string, Sexpr>();
  for (let i = 0; i < items.length; i++) {
    const node = items[i];
    const key = wordOf(node) ?? "";
    const value: Sexpr | undefined = wordOf(items[i + 1])?.startsWith(":") ? undefined : items[i + 1];
    if (!keys.includes(key)) {
      const hint = isList(node) ? '; join several parts with "and"' : didYouMean(key, keys);
      report.error(node, `expected ${keys.join(", ")} in ${owner}, found ${describe(node)}${hint}`);
    } else if (fields.has(key)) report.error(node, `${owner} has ${key} twice`);
    else if (!value) report.error(node, `${key} has nothing after it`);
    else fields.set(key, value);
    if (value && !isList(node)) i++;
  }
  return fields;
}

export function readParameters(checker: Checker, fields: ReadonlyMap<string, Sexpr>): Typed[] {
  const list = fields.get(":parameters");
  if (list && !isList(list)) checker.report.error(list, `expected parameters in parentheses, found ${describe(list)}`);
  return isList(list) ? checker.variables(list.items) : [];
}
