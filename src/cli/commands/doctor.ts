import { spawnSync } from "node:child_process";
import { Agent } from "../../agent/agent.js";
import { enhspPlanner } from "../../node/enhsp/enhsp-planner.js";
import { ENHSP, JAVA_OPTIONS, locateEnhsp, locateJava, NEEDS_JAVA } from "../../node/enhsp/locate.js";
import { fastDownwardPlanner } from "../../node/fast-downward/fast-downward-planner.js";
import { FAST_DOWNWARD, locateFastDownward } from "../../node/fast-downward/locate.js";
import { loadDomain } from "../../node/load-domain.js";
import { type DriverCommand, type OutsideProgram, PYTHON } from "../../node/outside/locate.js";
import { VERSION } from "../../node/release.js";
import { type Planner, requestFor } from "../../planning/planner.js";
import { gistOf } from "../../support/errors.js";
import { EXIT_STATUS } from "../../support/exit-status.js";
import { columns } from "../terminal.js";

const SECONDS_PER_CHECK = 30;

interface Check {
  readonly name: string;
  /** What was found, or nothing if it is missing. It throws if it is there and does not work. */
  find(): string | undefined | Promise<string | undefined>;
  readonly fix: () => string;
}

function outputOf(command: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync(command, args, { encoding: "utf8", timeout: 1000 * SECONDS_PER_CHECK });
  return status === 0 ? stdout.trim().split("\n")[0] : undefined;
}

function findPython(): string | undefined {
  return outputOf(
    PYTHON,
    "-c",
    "import ensurepip, platform, sys, venv; assert sys.version_info >= (3, 9); print(platform.python_version())",
  );
}

function plannerCheck(
  { title, name, variable }: OutsideProgram,
  locate: () => DriverCommand | undefined,
  planners: () => Planner[],
  purpose: string,
): Check {
  return {
    name: title,
    async find() {
      const file = locate()?.at(-1);
      if (!file) return undefined;
      const { model, problems } = await loadDomain("blocksworld");
      const [{ problem }] = problems();
      for (const planner of planners()) {
        const { outcome } = await planner.prepare(
          model.domain,
          problem,
        )({ ...requestFor(problem), seconds: SECONDS_PER_CHECK });
        if (outcome !== "plan") throw new Error(`${file} found no plan for a small task`);
      }
      return file;
    },
    fix: () => `for ${purpose}: ${process.env[variable] ? `unset ${variable}; ` : ""}midca setup ${name}`,
  };
}

const CHECKS: readonly Check[] = [
  {
    name: "midca-ts",
    async find() {
      const domain = await loadDomain("blocksworld");
      const { stopped } = await new Agent(domain, { planner: "embedded", metaPlanner: "embedded" }).run(
        domain.problems()[0].problem,
      );
      if (stopped !== "achieved") throw new Error("an agent could not solve a blocksworld problem");
      return `${VERSION}; an agent runs`;
    },
    fix: () => "install the package again",
  },
  {
    name: "Python",
    find: findPython,
    fix: () =>
      "needed only to install Fast Downward or ENHSP: apt install python3 python3-venv, or your system's equivalent",
  },
  plannerCheck(
    FAST_DOWNWARD,
    locateFastDownward,
    // The meta level uses the portfolio, which needs more of the system than a single search does.
    () => [fastDownwardPlanner(), fastDownwardPlanner({ search: "stone-soup" })],
    "hard tasks and the paper's meta-level planner",
  ),
  {
    name: "Java",
    find() {
      const java = locateJava();
      return java && outputOf(java, ...JAVA_OPTIONS, "-Xmx64m", "--version");
    },
    fix: () => NEEDS_JAVA,
  },
  plannerCheck(ENHSP, locateEnhsp, () => [enhspPlanner()], "hard numeric tasks"),
  {
    name: "Slurm",
    find: () => outputOf("sbatch", "--usage") && "sbatch",
    fix: () => "needed only for --slurm: apt install slurm-client, or run on your cluster",
  },
];

export async function doctor(): Promise<void> {
  const rows = [
    ["what", "state", "detail"],
    ["Node", "found", process.version],
  ];
  for (const { name, find, fix } of CHECKS) {
    try {
      const found = await find();
      rows.push([name, found ? "found" : "missing", found ?? fix()]);
    } catch (error) {
      rows.push([name, "broken", gistOf(error)], ["", "", fix()]);
      process.exitCode = EXIT_STATUS.external;
    }
  }
  console.log(columns(rows));
}
