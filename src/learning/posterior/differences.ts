import { partsOf, possibleClauses, possibleUpdates } from "../../pddl/chance.js";
import { clausesOf, costUpdatesOf, groupClauses, printUpdate, updatesOf } from "../../pddl/clauses.js";
import { conjuncts } from "../../pddl/formulas.js";
import { printDuration, printFormula, printOperator, printTyped } from "../../pddl/print.js";
import { isSnap, momentOf } from "../../pddl/snaps.js";
import type { Operator } from "../../pddl/syntax.js";
import type { Repair } from "../../trace/records.js";
import { printClauses } from "../model/rules.js";

/** The repair that makes one version of an operator into another, with no evidence; or nothing if they do the same. */
export function repairBetween(before: Operator, after: Operator): Repair | undefined {
  const change = differences(before, after).join("; ");
  if (!change) return undefined;
  return {
    operator: after.name,
    change,
    before: printOperator(before, 0),
    after: printOperator(after, 0),
    edits: [],
    experiences: 0,
    exceptions: 0,
    worldChanged: false,
  };
}

/** How one version of an operator differs from another, in words. What chance decides on is no part of that. */
export function differences(before: Operator, after: Operator): string[] {
  const conditions = (operator: Operator): string[] => conjuncts(operator.precondition).map(printFormula);
  const isTimed = isSnap(after);
  const tell = (verb: string, part: string) => (text: string) =>
    isTimed ? `${verb} ${part.replace("pre", "")} (${momentOf(after.name)} ${text})` : `${verb} ${part} ${text}`;
  const only = (verb: string, a: Operator, b: Operator): string[] => {
    const theirs = new Set(possibleClauses(b).map((clause) => printClauses([clause])));
    const effects = clausesOf(partsOf(a).core).filter((clause) => !theirs.has(printClauses([clause])));
    const updates = [...updatesOf(partsOf(a).core), ...costUpdatesOf(a)]
      .map(printUpdate)
      .filter((text) => ![...possibleUpdates(b), ...costUpdatesOf(b)].map(printUpdate).includes(text));
    return [
      ...conditions(a)
        .filter((text) => !conditions(b).includes(text))
        .map(tell(verb, "precondition")),
      ...[...groupClauses(effects).map(printClauses), ...updates].map(tell(verb, "effect")),
    ];
  };
  const signature = printTyped(after.parameters);
  const reordered = signature === printTyped(before.parameters) ? [] : [`make the parameters (${signature})`];
  const [was, now] = [before, after].map(({ duration = [] }) => printDuration(duration));
  return [
    ...reordered,
    ...(was === now ? [] : [`make the duration ${now}`]),
    ...only("remove", before, after),
    ...only("add", after, before),
  ];
}
