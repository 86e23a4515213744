import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { ExternalError } from "../../support/errors.js";

export const PYTHON: string = process.platform === "win32" ? "python" : "python3";

/** The program and first arguments that start Fast Downward's driver. */
export type DriverCommand = readonly [string, ...string[]];

export function installFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "midca-ts", "fast-downward");
}

/** Written last by the installer, so that a half-made install is never used. */
export function installRecord(): string {
  return join(installFolder(), "driver-path.txt");
}

export function installedPython(): string {
  return process.platform === "win32"
    ? join(installFolder(), "Scripts", "python.exe")
    : join(installFolder(), "bin", "python");
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function commandFor(driver: string): DriverCommand {
  return driver.endsWith(".py") ? [PYTHON, resolve(driver)] : [resolve(driver)];
}

/** Looks in `MIDCA_FAST_DOWNWARD` (where `none` turns it off), then in our own install, then on the PATH. */
export function locateFastDownward(): DriverCommand | undefined {
  const named = process.env.MIDCA_FAST_DOWNWARD;
  if (named === "none") return undefined;
  if (named) {
    const driver = [named, join(named, "fast-downward.py")].find(isFile);
    if (!driver)
      throw new ExternalError(
        `MIDCA_FAST_DOWNWARD is "${named}", which is neither Fast Downward's driver nor its folder`,
      );
    return commandFor(driver);
  }
  if (existsSync(installRecord()) && existsSync(installedPython())) {
    const driver = readFileSync(installRecord(), "utf8");
    if (isFile(driver)) return [installedPython(), driver];
  }
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const found = folders
    .flatMap((folder) => ["fast-downward.py", "fast-downward"].map((name) => join(folder, name)))
    .find(isFile);
  return found === undefined ? undefined : commandFor(found);
}
