import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../support/errors.js";
import { blame } from "../support/plug-in.js";
import { isDiskFault } from "./file-errors.js";
import { isPrivate, noteRead } from "./files-read.js";

/** The default export of a user's TypeScript file, with no build step. It can import `midca-ts` and `zod` from anywhere. */
export async function importDefault(file: string): Promise<Record<string, unknown>> {
  const { createJiti } = await import("jiti");
  const alias = {
    "midca-ts": fileURLToPath(new URL("../../dist/index.js", import.meta.url)),
    zod: dirname(createRequire(import.meta.url).resolve("zod/package.json")),
  };
  const load = (fsCache: boolean): Promise<unknown> =>
    createJiti(import.meta.url, { alias, fsCache, moduleCache: false, nativeModules: ["zod"] }).import(resolve(file), {
      default: true,
    });
  noteRead(file);
  // Everyone can read its cache.
  const loaded = await load(!isPrivate(file))
    // Its cache is in the temporary folder, and only saves time.
    .catch((error: unknown) => (isDiskFault(error) ? load(false) : Promise.reject(error)))
    .catch((error: unknown) => {
      throw blame(file, "cannot be loaded", error);
    });
  if (typeof loaded !== "object" || loaded === null)
    throw new InputError(`${file}: its default export must be an object`);
  return loaded as Record<string, unknown>;
}
