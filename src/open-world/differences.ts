import type { OpenModelChange, OpenModelPart } from "../trace/records.js";
import type { OpenModel } from "./open-model.js";
import { printEffect, printPrecondition, tellCause, tellMotion, tellProcess, tellStakes } from "./print-model.js";

/** Each claim of a model in words, by a key that leaves out its counts and rates. */
function claimsOf(model: OpenModel): Record<OpenModelPart, Map<string, string>> {
  const plain = (texts: readonly string[]): [string, string][] => texts.map((text) => [text, text]);
  return {
    "step-rules": new Map(
      plain([
        ...tellMotion({ ...model, terrain: new Map() }),
        ...[...model.terrain].map(([kind, how]) => `the way is ${how} at ${kind}`),
        ...model.rules.map(
          (rule) =>
            `${rule.step} with ${printPrecondition(rule)} ${rule.times < rule.tries ? "may have" : "has"} the effect ${printEffect(rule)}`,
        ),
      ]),
    ),
    processes: new Map(
      model.processes.map((each) => [`${each.value} ${each.amount > 0} ${tellCause(each)}`, tellProcess(each)]),
    ),
    stakes: new Map(plain([...tellStakes(model), ...model.prizes.map((fact) => `${fact} earns a reward`)])),
  };
}

/** The claims that one model makes and the other does not. */
export function changesBetween(earlier: OpenModel, later: OpenModel): OpenModelChange[] {
  const [before, after] = [claimsOf(earlier), claimsOf(later)];
  return (Object.keys(after) as OpenModelPart[]).flatMap((part) => [
    ...[...after[part]].flatMap(([key, text]) => (before[part].has(key) ? [] : { part, text })),
    ...[...before[part]].flatMap(([key, text]) =>
      after[part].has(key) ? [] : { part, text, isWithdrawn: true as const },
    ),
  ]);
}
