// How often a model learned from calls and errors foresees whether a new call fails: node bench/tool-logs.mjs PYTHON [API...]
// PYTHON needs the packages that examples/tool-logs/make_logs.py names.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { LogChecker, learnFromLogs, parseDomain, textLog } from "../dist/index.js";

const SCRIPT = fileURLToPath(new URL("../examples/tool-logs/make_logs.py", import.meta.url));
const SESSIONS = { train: 100, test: 200 };
const [python, ...names] = process.argv.slice(2);

function sessionsOf(api, count, seed) {
  const folder = mkdtempSync(join(tmpdir(), "midca-logs-"));
  execFileSync(python, [SCRIPT, api, folder, count, seed]);
  const texts = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  rmSync(folder, { recursive: true });
  return texts;
}

const callsIn = (text) => text.trim().split("\n").map(JSON.parse);

/** The calls of a session are not independent, so the interval is over the sessions. */
function accuracyOf(sessions, predictorFor) {
  const shares = sessions.map((calls) => {
    const willFail = predictorFor();
    return calls.filter((call) => willFail(call) === "error" in call).length / calls.length;
  });
  const mean = shares.reduce((a, b) => a + b) / shares.length;
  const variance = shares.reduce((sum, each) => sum + (each - mean) ** 2, 0) / (shares.length - 1);
  return `${(100 * mean).toFixed(1)} ± ${(196 * Math.sqrt(variance / shares.length)).toFixed(1)}`;
}

function commonestBy(keyOf, calls) {
  const leads = new Map();
  for (const call of calls) leads.set(keyOf(call), (leads.get(keyOf(call)) ?? 0) + ("error" in call ? 1 : -1));
  return () => (call) => leads.get(keyOf(call)) > 0;
}

const rows = {};
for (const api of names.length > 0 ? names : ["vehicle", "tickets"]) {
  const [train, test] = [sessionsOf(api, SESSIONS.train, 1), sessionsOf(api, SESSIONS.test, 2).map(callsIn)];
  const { domain } = parseDomain((await learnFromLogs(train.map((text) => textLog(text)))).model);
  const modelFrom = (start) => () => {
    const checker = new LogChecker(domain, start);
    return (call) => {
      const willFail = checker.objectionTo(call) !== undefined;
      checker.take(call);
      return willFail;
    };
  };
  const seen = train.flatMap(callsIn);
  rows[api] = {
    "model, from the start": accuracyOf(test, modelFrom({ init: [] })),
    "model, start unknown": accuracyOf(test, modelFrom(undefined)),
    "commonest for the tool": accuracyOf(
      test,
      commonestBy(({ name }) => name, seen),
    ),
    "and its arguments": accuracyOf(
      test,
      commonestBy((call) => JSON.stringify([call.name, call.arguments]), seen),
    ),
  };
}
console.table(rows);
