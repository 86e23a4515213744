import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

const { NODE_EXTRA_CA_CERTS: certificates = "" } = process.env;

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    maxWorkers: 2,
    testTimeout: 300_000,
    unstubEnvs: true,
    // Loading the source afresh for each file would take a minute in all.
    isolate: false,
    env: {
      // With this set, each of the hundreds of child processes reads every certificate first. Only installing needs them.
      NODE_EXTRA_CA_CERTS: "",
      INSTALL_CA_CERTS: certificates,
      // Python compiles each module once, and leaves nothing beside it.
      PYTHONDONTWRITEBYTECODE: "",
      PYTHONPYCACHEPREFIX: resolve("node_modules/.cache/python"),
    },
  },
});
