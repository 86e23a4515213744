import { existsSync } from "node:fs";
import { join } from "node:path";
import { didYouMean, InputError } from "../support/errors.js";
import { blame, importDefault } from "../support/user-module.js";
import type { DomainModule } from "./domain.js";

const FUNCTIONS = ["picture", "generate", "score", "world"] as const;
const EXPORTS = [...FUNCTIONS, "mentalActions"];

/** Loads a folder's `domain.ts`, if it has one. What its functions throw is reported with their names. */
export async function loadModule(folder: string): Promise<DomainModule> {
  const file = ["domain.ts", "domain.js", "domain.mjs"].map((name) => join(folder, name)).find(existsSync);
  if (!file) return {};
  const loaded = await importDefault(file);
  const stray = Object.keys(loaded).find((key) => !EXPORTS.includes(key));
  if (stray) throw new InputError(`${file}: a domain has no "${stray}"${didYouMean(stray, EXPORTS)}`);

  const guarded = FUNCTIONS.flatMap((name) => {
    const own = loaded[name];
    if (own === undefined) return [];
    if (typeof own !== "function") throw new InputError(`${file}: "${name}" must be a function`);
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
