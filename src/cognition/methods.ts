import { choosePlanner, type HostPlanners, PLANNER_NAMES, type PlannerName } from "../planning/choose.js";
import { type Planner, withoutNumbers, withoutTime } from "../planning/planner.js";
import { uniqueBy } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import { guard } from "../support/plug-in.js";
import type { PlanResult } from "../trace/inputs.js";
import type { FastSlow } from "./fast-slow.js";
import type { PlannerLog } from "./planner-log.js";

/** The methods that use the agent's own stored plans: alone, or with an arbiter that may search instead. */
const REMEMBERING = ["case-based", "fast-slow"] as const;

export const METHOD_NAMES: readonly string[] = [...PLANNER_NAMES, ...REMEMBERING];

export type MethodChoice = PlannerName | (typeof REMEMBERING)[number] | Planner;

/** A planner as an agent has it. The plans of one that is not ours are checked against the model before they are followed. */
export interface Searcher extends Planner {
  readonly trusted: boolean;
}

/** A way to plan. */
export type Method =
  | { readonly kind: "search"; readonly name: string; readonly searcher: Searcher }
  | { readonly kind: "case-based"; readonly name: string }
  | { readonly kind: "fast-slow"; readonly name: string; readonly searcher: Searcher; readonly fastSlow: FastSlow };

function checkShape(result: PlanResult): PlanResult {
  const sound =
    result?.outcome === "plan"
      ? Array.isArray(result.steps) && result.steps.every((step) => typeof step === "string")
      : result?.outcome === "unsolvable" || result?.outcome === "gave-up";
  if (sound) return result;
  throw new Error('it must answer with the outcome "plan" and its steps, "unsolvable" or "gave-up"');
}

function searcherOf(choice: PlannerName | Planner, host: HostPlanners, log: PlannerLog): Searcher {
  if (typeof choice === "string") {
    const planner = choosePlanner(choice, {
      ...host,
      fastDownward: (search) => log.logged(withoutNumbers(host.fastDownward(search))),
      enhsp: () => log.logged(host.enhsp()),
    });
    return { ...planner, trusted: true };
  }
  const who = `the planner "${choice.name}"`;
  const guarded: Planner = {
    name: choice.name,
    prepare(domain, setting) {
      const ask = guard(who, () => choice.prepare(domain, setting));
      return (request) => guard(who, async () => checkShape(await ask(request)));
    },
  };
  return { ...log.logged(withoutTime(guarded)), trusted: false };
}

/** The method that an agent starts with, and then those that its meta level may switch to. */
export function methodsOf(
  first: MethodChoice,
  fallbacks: readonly MethodChoice[] | undefined,
  slow: MethodChoice,
  host: HostPlanners,
  log: PlannerLog,
  arbitrated: (slowName: string) => FastSlow,
): Method[] {
  const methodOf = (choice: MethodChoice): Method => {
    if (choice === "case-based") return { kind: choice, name: choice };
    if (choice !== "fast-slow") {
      const searcher = searcherOf(choice, host, log);
      return { kind: "search", name: searcher.name, searcher };
    }
    if (slow === "case-based" || slow === "fast-slow")
      throw new InputError(`the slow planner must be one that searches, not ${slow}`);
    const searcher = searcherOf(slow, host, log);
    return { kind: choice, name: choice, searcher, fastSlow: arbitrated(searcher.name) };
  };
  const usual: PlannerName[] =
    first === "auto" || (first === "fast-slow" && (slow === "embedded" || slow === "auto")) ? [] : ["embedded"];
  return uniqueBy([first, ...(fallbacks ?? usual)].map(methodOf), ({ name }) => name);
}

/** @param switches For the planner that an agent started with, the one that the meta level has put in its place. */
export function methodInUse(methods: readonly Method[], switches: ReadonlyMap<string, string>): Method {
  const chosen = switches.get(methods[0].name);
  return methods.find(({ name }) => name === chosen) ?? methods[0];
}
