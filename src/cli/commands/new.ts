import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { shellQuote } from "../../experiments/slurm.js";
import { writeAtomically } from "../../node/files.js";
import { InputError } from "../../support/errors.js";

const TEMPLATE = fileURLToPath(new URL("../../starter", import.meta.url));

export function scaffold(folder: string): void {
  if (
    existsSync(folder) &&
    !(statSync(folder).isDirectory() && readdirSync(folder).every((name) => name.startsWith(".")))
  )
    throw new InputError(`${folder}: this exists already, and is not an empty folder`);
  const files = readdirSync(TEMPLATE, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(join(TEMPLATE, name)).isFile(),
  );
  for (const name of files.sort()) {
    writeAtomically(join(folder, name), readFileSync(join(TEMPLATE, name), "utf8"));
    console.log(join(folder, name));
  }
  console.log(`\nWatch the agent find the flaw in agent.pddl:\n  midca run ${shellQuote(folder)}`);
}
