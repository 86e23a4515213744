import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { PlanLimits } from "../../planning/planner.js";
import { ExternalError } from "../../support/errors.js";
import { spawnGroup, temporaryFolder } from "../child.js";
import type { DriverCommand } from "./locate.js";

const KEPT_OUTPUT = 2000;

export interface DriverCall extends PlanLimits {
  readonly domain: string;
  readonly problem: string;
  /** Options of the driver, which go before the files, and of the search, which go after. */
  readonly options: readonly [before: readonly string[], after: readonly string[]];
}

export interface DriverOutcome {
  /** The exit status, "time" if we ended it at the limit, or the signal that killed it. */
  readonly status: number | string;
  readonly plan: string | undefined;
  readonly output: string;
}

/** Runs the driver in a folder of its own. However it ends, no process and no file is left. */
export async function runDriver([program, ...first]: DriverCommand, call: DriverCall): Promise<DriverOutcome> {
  call.signal?.throwIfAborted();
  const [folder, removeFolder] = temporaryFolder("midca-fd-");
  try {
    writeFileSync(join(folder, "domain.pddl"), call.domain);
    writeFileSync(join(folder, "problem.pddl"), call.problem);
    const { child, end } = spawnGroup(
      program,
      [...first, ...call.options[0], "domain.pddl", "problem.pddl", ...call.options[1]],
      { cwd: folder },
    );
    let output = "";
    let timedOut = false;
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk: Buffer) => {
        output = (output + chunk).slice(-KEPT_OUTPUT);
      });
    }
    const timer = setTimeout(
      () => {
        timedOut = true;
        end();
      },
      Math.min(1000 * (call.seconds ?? Number.POSITIVE_INFINITY), 2 ** 31 - 1),
    );
    call.signal?.addEventListener("abort", end);
    // A driver that crashes can leave its search running, with the pipes open.
    child.once("exit", end);
    const status = await new Promise<number | string>((resolve, reject) => {
      child.once("error", (error) => reject(new ExternalError(`Fast Downward could not be started: ${error.message}`)));
      child.once("close", (code, signal) => resolve(timedOut ? "time" : (code ?? String(signal))));
    }).finally(() => {
      clearTimeout(timer);
      call.signal?.removeEventListener("abort", end);
      end();
    });
    call.signal?.throwIfAborted();
    const planFile = existsSync(folder) ? readdirSync(folder).find((name) => name.startsWith("sas_plan")) : undefined;
    return { status, output, plan: planFile && readFileSync(join(folder, planFile), "utf8") };
  } finally {
    removeFolder();
  }
}
