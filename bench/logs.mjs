// The time and memory to learn from a log and to validate one, beside merely parsing it: node bench/logs.mjs
import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import "./common.mjs";

const [MAIN, SHOP] = ["../dist/cli/main.js", "../examples/tool-logs/shop.mjs"].map((each) =>
  fileURLToPath(new URL(each, import.meta.url)),
);
const USAGE =
  'data:text/javascript,process.on("exit", () => console.error("\\n" + JSON.stringify(process.resourceUsage())))';
const PARSE =
  'require("readline").createInterface({ input: fs.createReadStream(process.argv[1]) }).on("line", JSON.parse)';
const folder = mkdtempSync(join(tmpdir(), "midca-logs-"));

function writing(name, work) {
  const descriptor = openSync(join(folder, name), "w");
  const result = work({ cwd: folder, stdio: ["ignore", descriptor, "pipe"], encoding: "utf8" });
  closeSync(descriptor);
  return result;
}

function measure(out, calls, ...args) {
  const { stderr } = writing(out, (options) => spawnSync(process.execPath, ["--import", USAGE, ...args], options));
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split("\n").at(-1));
  const seconds = (userCPUTime + systemCPUTime) / 1e6;
  return {
    "CPU seconds": Number(seconds.toFixed(1)),
    "calls a second": Math.round(calls / seconds),
    MB: Math.round(maxRSS / 1024),
  };
}

const rows = {};
for (const calls of [100_000, 1_000_000]) {
  writing("log.jsonl", (options) => execFileSync(process.execPath, [SHOP, calls, 1, 20], options));
  rows[`parse ${calls}`] = measure("out", calls, "-e", PARSE, "log.jsonl");
  rows[`learn ${calls}`] = measure("model.pddl", calls, MAIN, "learn", "--log", "log.jsonl");
  rows[`validate ${calls}`] = measure("out", calls, MAIN, "validate", "model.pddl", "--log", "log.jsonl");
}
rmSync(folder, { recursive: true });
console.table(rows);
