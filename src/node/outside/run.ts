import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { printDomain, printProblem } from "../../pddl/print.js";
import type { Domain, Problem } from "../../pddl/syntax.js";
import type { PlanLimits } from "../../planning/planner.js";
import { ExternalError } from "../../support/errors.js";
import { afterSeconds } from "../../support/timer.js";
import { spawnGroup } from "../child.js";
import { temporaryFolder, writeScratch } from "../scratch.js";
import type { DriverCommand, OutsideProgram } from "./locate.js";

/** How much of the end of a planner's output is kept, and how much of that an error shows. */
const KEPT_CHARACTERS = 4000;
const SHOWN_LINES = 12;

export const TASK_FILES = { domain: "domain.pddl", problem: "problem.pddl" } as const;
/** How the name of a plan's file begins. */
export const PLAN_FILE = "sas_plan";

interface DriverCall {
  readonly domain: string;
  readonly problem: string;
  readonly signal?: AbortSignal;
  /** The runs for one task share its time limit. */
  secondsLeft(): number;
}

/** The call for a task. Its time runs from now. */
export function callFor(task: { domain: Domain; problem: Problem }, { seconds, signal }: PlanLimits): DriverCall {
  const deadline = performance.now() + 1000 * (seconds ?? Number.POSITIVE_INFINITY);
  return {
    domain: printDomain(task.domain),
    problem: printProblem(task.problem),
    signal,
    secondsLeft: () => (deadline - performance.now()) / 1000,
  };
}

export interface DriverOutcome {
  /** The exit status, "time" if we ended it at the limit, or the signal that killed it. */
  readonly status: number | string;
  readonly plan: string | undefined;
  readonly output: string;
}

/** Runs a planner in a folder of its own, which has the task. However it ends, no process and no file is left. */
export async function runDriver(
  { title }: OutsideProgram,
  [program, ...args]: DriverCommand,
  call: DriverCall,
): Promise<DriverOutcome> {
  call.signal?.throwIfAborted();
  const [folder, removeFolder] = temporaryFolder("midca-planner-");
  try {
    writeScratch(join(folder, TASK_FILES.domain), call.domain);
    writeScratch(join(folder, TASK_FILES.problem), call.problem);
    const { child, end } = spawnGroup(program, args, { cwd: folder });
    let output = "";
    let timedOut = false;
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk: Buffer) => {
        output = (output + chunk).slice(-KEPT_CHARACTERS);
      });
    }
    const timer = afterSeconds(call.secondsLeft(), () => {
      timedOut = true;
      end();
    });
    call.signal?.addEventListener("abort", end);
    // A driver that crashes can leave its search running, with the pipes open.
    child.once("exit", end);
    const status = await new Promise<number | string>((resolve, reject) => {
      child.once("error", (error) => reject(new ExternalError(`${title} could not be started: ${error.message}`)));
      child.once("close", (code, signal) => resolve(timedOut ? "time" : (code ?? String(signal))));
    }).finally(() => {
      clearTimeout(timer);
      call.signal?.removeEventListener("abort", end);
      end();
    });
    call.signal?.throwIfAborted();
    const planFile = existsSync(folder) ? readdirSync(folder).find((name) => name.startsWith(PLAN_FILE)) : undefined;
    return { status, output, plan: planFile && readFileSync(join(folder, planFile), "utf8") };
  } finally {
    removeFolder();
  }
}

export function failureOf({ title }: OutsideProgram, { status, output }: DriverOutcome): ExternalError {
  return new ExternalError(`${title} failed (${status}):\n${output.trim().split("\n").slice(-SHOWN_LINES).join("\n")}`);
}
