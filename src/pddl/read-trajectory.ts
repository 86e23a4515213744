import type { Source } from "../support/errors.js";
import { Checker } from "./checker.js";
import { describe, headOf, isList, Report, readSexprs, type Sexpr } from "./sexpr.js";
import type { Atom, Domain, Typed } from "./syntax.js";

/** A recorded run: step `i` succeeded, and led from state `i` to the next. */
export interface RecordedTrajectory {
  readonly states: readonly (readonly Atom[])[];
  readonly steps: readonly Atom[];
}

/** Reads AMLGym's format: `(:trajectory (:state atom...) (:action (op arg...)) (:state ...) ...)`. */
export function parseTrajectory(source: Source, domain: Domain, objects: readonly Typed[]): RecordedTrajectory {
  const report = new Report(source);
  const checker = new Checker(report, domain);
  checker.declareObjects(objects);
  const [root, extra] = readSexprs(report);
  if (!isList(root) || headOf(root) !== ":trajectory")
    return report.fatal(root ?? { at: 0 }, `expected "(:trajectory ...)", found ${describe(root)}`);
  if (extra) report.error(extra, `expected the end of the file, found ${describe(extra)}`);

  const operators = new Map(domain.operators.map((operator) => [operator.name, operator]));
  const none = new Map();
  const fact = (node: Sexpr): Atom[] => {
    if (!isList(node)) return report.error(node, `expected an atom, found ${describe(node)}`) ?? [];
    if (headOf(node) === "=") return report.error(node, "a state lists facts, and equality is not one") ?? [];
    return headOf(node) === "not" || checker.derived.has(headOf(node) ?? "") ? [] : [checker.atom(node, none)];
  };
  const states: Atom[][] = [];
  const steps: Atom[] = [];
  for (const [i, node] of root.items.slice(1).entries()) {
    const wanted = i % 2 === 0 ? ":state" : ":action";
    if (!isList(node) || headOf(node) !== wanted)
      return report.fatal(node, `states and actions take turns: expected "(${wanted} ...)", found ${describe(node)}`);
    const [, call, more] = node.items;
    if (wanted === ":state") states.push(node.items.slice(1).flatMap(fact));
    else if (isList(call) && !more) steps.push(checker.call(call, none, operators, "action"));
    else report.error(node, 'expected one step, as in "(:action (move a b))"');
  }
  if (states.length === steps.length) report.error(root.items[root.items.length - 1], "a trajectory ends with a state");
  report.finish();
  return { states, steps };
}
