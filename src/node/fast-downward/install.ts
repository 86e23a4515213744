import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { ExternalError } from "../../support/errors.js";
import { writeAtomically } from "../files.js";
import { installedPython, installFolder, installRecord, PYTHON } from "./locate.js";

const WHEEL = "up-fast-downward==1.0.0";
// Importing the package would need Unified Planning, so it is only looked up.
const FIND_PACKAGE = "import importlib.util as u; print(u.find_spec('up_fast_downward').submodule_search_locations[0])";

function run(command: string, args: readonly string[], doing: string): string {
  const { error, status, stdout, stderr } = spawnSync(command, args, { encoding: "utf8" });
  if (status === 0) return stdout.trim();
  const cause = error
    ? `${command} was not found; Fast Downward needs Python 3.9 or later`
    : `${stdout}${stderr}`.trim();
  throw new ExternalError(`could not ${doing}: ${cause}`);
}

/** Installs the wheel of Fast Downward's makers into a virtual environment in the user's cache. */
export function installFastDownward(): void {
  const folder = installFolder();
  rmSync(folder, { recursive: true, force: true });
  try {
    run(PYTHON, ["-m", "venv", folder], "make a Python virtual environment");
    run(installedPython(), ["-m", "pip", "install", "--quiet", "--only-binary", ":all:", WHEEL], `install ${WHEEL}`);
    const found = run(installedPython(), ["-c", FIND_PACKAGE], "find the installed planner");
    writeAtomically(installRecord(), join(found, "downward", "fast-downward.py"));
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}
