import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { didYouMean, InputError, MidcaError, messageOf } from "../support/errors.js";
import type { DomainModule } from "./domain.js";

const FUNCTIONS = ["picture", "generate", "score", "world"] as const;
const EXPORTS = [...FUNCTIONS, "mentalActions"];

/** Loads a folder's `domain.ts` with no build step. It can import `midca-ts` from anywhere, and gets this copy. */
export async function loadModule(folder: string): Promise<DomainModule> {
  const file = ["domain.ts", "domain.js", "domain.mjs"].map((name) => join(folder, name)).find(existsSync);
  if (!file) return {};
  const blame = (what: string, error: unknown): MidcaError =>
    error instanceof MidcaError ? error : new InputError(`${file}: ${what}: ${messageOf(error)}`, { cause: error });
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url, {
    alias: { "midca-ts": fileURLToPath(new URL("../../dist/index.js", import.meta.url)) },
    moduleCache: false,
  });
  const loaded = await jiti.import<unknown>(resolve(file), { default: true }).catch((error: unknown) => {
    throw blame("cannot be loaded", error);
  });
  if (typeof loaded !== "object" || loaded === null)
    throw new InputError(`${file}: its default export must be an object`);
  const stray = Object.keys(loaded).find((key) => !EXPORTS.includes(key));
  if (stray) throw new InputError(`${file}: a domain has no "${stray}"${didYouMean(stray, EXPORTS)}`);

  const guarded = FUNCTIONS.flatMap((name) => {
    const own = (loaded as Record<string, unknown>)[name];
    if (own === undefined) return [];
    if (typeof own !== "function") throw new InputError(`${file}: "${name}" must be a function`);
    const call = (...args: unknown[]): unknown => {
      try {
        return own.apply(loaded, args);
      } catch (error) {
        throw blame(`${name}() failed`, error);
      }
    };
    return [[name, call] as const];
  });
  return { ...loaded, ...Object.fromEntries(guarded) };
}
