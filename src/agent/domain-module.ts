import { didYouMean, InputError } from "../support/errors.js";
import { blame } from "../support/plug-in.js";
import { PHASES } from "../trace/phases.js";
import type { DomainModule } from "./domain.js";

const FUNCTIONS = ["picture", "generate", "score", "world"] as const;
/** The lists, and the method that each of their members must have. */
const LISTS = {
  mentalActions: "run",
  metaActions: "run",
  planners: "prepare",
  proposers: "propose",
  expectations: "",
  opportunities: "",
  metaXps: "",
} as const;
const EXPORTS = [...FUNCTIONS, ...Object.keys(LISTS), "metaDomain", "words", "learner"];

/** Checks what a module offers, and makes what its functions throw carry their names. */
export function checkModule(offered: object, file: string): DomainModule {
  const loaded = offered as Record<string, unknown>;
  const fail = (fault: string): never => {
    throw new InputError(`${file}: ${fault}`);
  };
  const stray = Object.keys(loaded).find((key) => !EXPORTS.includes(key));
  if (stray) fail(`unknown export "${stray}"${didYouMean(stray, EXPORTS)}`);
  if (typeof (loaded.metaDomain ?? "") !== "string") fail('"metaDomain" must be PDDL text');
  const learner = loaded.learner as Record<string, unknown> | undefined;
  if (learner && (typeof learner.name !== "string" || typeof learner.revise !== "function"))
    fail('"learner" needs a name and a revise() function');
  for (const [key, method] of Object.entries(LISTS)) {
    const list = loaded[key] ?? [];
    for (const [i, member] of (Array.isArray(list) ? list : fail(`"${key}" must be a list`)).entries()) {
      if (typeof member?.name !== "string") fail(`${key}[${i}] needs a name`);
      if (method && typeof member[method] !== "function")
        fail(`"${member.name}" in ${key} needs a ${method}() function`);
      if (key === "mentalActions" && !PHASES.includes(member.phase))
        fail(`the phase of "${member.name}" must be one of: ${PHASES.join(", ")}`);
    }
  }
  const guarded = FUNCTIONS.flatMap((name) => {
    const own = loaded[name];
    if (own === undefined) return [];
    if (typeof own !== "function") return fail(`"${name}" must be a function`);
    const call = (...args: unknown[]): unknown => {
      try {
        return own.apply(loaded, args);
      } catch (error) {
        throw blame(file, `${name}() failed`, error);
      }
    };
    return [[name, call] as const];
  });
  return { ...loaded, ...Object.fromEntries(guarded) };
}

/** Two modules as one: their lists are joined, and otherwise the second wins. */
export function joinModules(first: DomainModule, second: DomainModule): DomainModule {
  const lists = (Object.keys(LISTS) as (keyof typeof LISTS)[]).map((key) => [
    key,
    [...(first[key] ?? []), ...(second[key] ?? [])],
  ]);
  return { ...first, ...second, words: { ...first.words, ...second.words }, ...Object.fromEntries(lists) };
}
