import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const { NODE_EXTRA_CA_CERTS: certificates = "" } = process.env;

const OPTIMISE_LATE = resolve("test/optimise-late.cjs");

const SLOWEST =
  /test.(docs|install|experiments.(runner|slurm)|uncertainty.garden|confidence.reports|viewer.garden)\.test/;

/** A slow file that started last would leave the other worker idle. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => Number(SLOWEST.test(moduleId));
    return (await super.sort(files)).sort((a, b) => rank(b) - rank(a));
  }
}

export default defineConfig({
  test: {
    sequence: { sequencer: SlowestFirst },
    include: ["test/**/*.test.ts"],
    // One more than the cores of a small machine, since many tests wait for a browser or a daemon.
    maxWorkers: 3,
    testTimeout: 300_000,
    unstubEnvs: true,
    // Loading the source afresh for each file would take a minute in all.
    isolate: false,
    execArgv: ["--require", OPTIMISE_LATE],
    env: {
      NODE_OPTIONS: `--require ${JSON.stringify(OPTIMISE_LATE)}`,
      // With this set, each of the hundreds of child processes reads every certificate first. Only installing needs them.
      NODE_EXTRA_CA_CERTS: "",
      INSTALL_CA_CERTS: certificates,
      // Python compiles each module once, and leaves nothing beside it.
      PYTHONDONTWRITEBYTECODE: "",
      PYTHONPYCACHEPREFIX: resolve("node_modules/.cache/python"),
    },
  },
});
