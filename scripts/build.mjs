import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

const run = (script, ...args) =>
  execFileSync(process.execPath, [`node_modules/${script}`, ...args], { stdio: "inherit" });

rmSync("dist", { recursive: true, force: true });
run("peggy/bin/peggy.js", "--format", "es", "--dts", "src/pddl/grammar.peggy");
await import("./generate.mjs");
run("typescript/bin/tsc", "--emitDeclarationOnly", "--noCheck");
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
// Loading a few chunks takes much less time than loading each module, so Zod and yaml, which nearly every command needs,
// go in too. Every chunk lies two folders below the package's root, as the modules that find its data do.
await build({
  entryPoints: [
    "src/index.ts",
    "src/cli/main.ts",
    "src/experiments/worker.ts",
    { in: "src/cli/mcp/worker.ts", out: "cli/mcp-worker" },
  ],
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  // Zod is also a dependency, for its types and for users' own modules.
  external: Object.keys(dependencies).filter((name) => name !== "zod"),
  // The build of yaml for Node is CommonJS, and this one is the same code as ES modules.
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
  banner: { js: "/* May include Zod (MIT licence) and yaml (ISC licence). */" },
  platform: "node",
  format: "esm",
  target: "node20",
});
// One file that imports nothing, so that a page or a worker can load it without a bundler.
await build({
  entryPoints: ["src/browser.ts"],
  outdir: "dist",
  bundle: true,
  platform: "browser",
  format: "esm",
  define: { "process.env.NODE_ENV": '"production"' },
  banner: {
    js: "/* Includes Immer, Zod, p-queue, p-timeout, EventEmitter3, pure-rand, ml-matrix and fastest-levenshtein (MIT licences) and yaml (ISC licence). */",
  },
});
await build({
  entryPoints: [{ in: "src/viewer/page/main.tsx", out: "page" }, "src/viewer/page/page.css"],
  outdir: "dist/viewer",
  bundle: true,
  minify: true,
  define: { "process.env.NODE_ENV": '"production"' },
  banner: { js: "/* Includes Preact and Immer (MIT licences) and jsdiff (BSD 3-clause licence). */" },
});
await build({
  entryPoints: [
    { in: "src/playground/page/main.tsx", out: "page" },
    { in: "src/playground/worker/main.ts", out: "engine" },
    "src/playground/page/page.css",
  ],
  outdir: "dist/playground",
  entryNames: "[name]",
  bundle: true,
  minify: true,
  define: { "process.env.NODE_ENV": '"production"' },
  banner: {
    js: "/* Includes CodeMirror, Preact, @exodus/bytes, Immer, Zod, p-queue, p-timeout, EventEmitter3, pure-rand, ml-matrix and fastest-levenshtein (MIT licences), yaml (ISC licence) and jsdiff (BSD 3-clause licence). */",
  },
});
chmodSync("dist/cli/main.js", 0o755);
