import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/cli/mcp/limits.js";
import { TraceShelf } from "../../src/cli/mcp/trace-shelf.js";
import { DRAFT, ENDLESS, ROUND, WORLD } from "../drafts.js";
import { folderWith, isRunning, needsProgram, read, start, until } from "../helpers.js";
import { connect } from "./client.js";

/** A domain whose world starts a process, says so, and then keeps its thread busy without a pause. */
const STUBBORN = {
  "stubborn/agent.pddl": WORLD,
  "stubborn/problems/round.pddl": ROUND,
  "stubborn/domain.mjs": `import { ProcessWorld } from "midca-ts";
    export default { world: () => ({ act() {}, wait() {}, reset(problem) {
      new ProcessWorld("echo $$ > pid; exec sleep 600").reset(problem);
      for (;;);
    } }) };`,
};
const SILENT = ["--world-command", "echo $$ > pid; exec sleep 600"];

async function pidIn(folder) {
  await until(() => existsSync(join(folder, "pid")) && read(folder, "pid").endsWith("\n"));
  return Number(read(folder, "pid"));
}

test("each limit ends a call with its name, and with what was found by then", async () => {
  const rooms = Array.from({ length: 5000 }, (_, i) => `room-${i}`);
  const problem = `(define (problem big) (:domain post) (:objects ${rooms.join(" ")} - room)
    (:goal (and ${rooms.map((room) => `(in ${room})`).join(" ")})))`;
  const cwd = folderWith({ "world.pddl": WORLD, "big.pddl": problem });
  const { call } = await connect(["--actions", "3", "--world", "world.pddl", "--problem", "big.pddl"], { cwd });
  const limit = (message) => ({
    outcome: "limit",
    errors: [{ message: expect.stringContaining(message) }],
    isError: true,
  });
  expect(await call("plan", { ...ENDLESS, seconds: 0.2 })).toMatchObject(limit("the time limit of 0.2 s"));

  const own = { world: WORLD, problems: [ROUND], actions: 1000 };
  expect(await call("repair", { ...own, domain: DRAFT })).toMatchObject({ stopped: "budget", actions: 3 });
  expect(await call("run", { ...own, domain: WORLD })).toMatchObject({
    ...limit("the limit of 3 actions"),
    problems: [{ actions: 3, stopped: "interrupted" }],
  });
  const config = "defaults: { persistent: true, maxCycles: 1000000000 }";
  const waiting = { ...own, domain: WORLD, problems: [ROUND.replace(/\(:goal.*/, "(:goal (in hall)))")], config };
  expect(await call("run", { ...waiting, seconds: 0.2 })).toMatchObject({
    ...limit("the time limit of 0.2 s"),
    problems: [{ achieved: 1, stopped: "interrupted" }],
  });

  expect(await call("check", { domain: " ".repeat(LIMITS.characters + 1) })).toMatchObject({
    text: expect.stringMatching(/domain.*1000000/),
    isError: true,
  });
  const large = await call("validate", { domain: WORLD, problem, plan: [] });
  expect(JSON.stringify(large).length).toBeLessThan(LIMITS.resultCharacters);
  expect(large.unmet.length + large.omitted.unmet).toBe(5000);
  expect(await call("worlds", { problem: "big" })).toMatchObject({
    problem: problem.slice(0, LIMITS.shownCharacters),
    warnings: [{ message: expect.stringContaining("too long to show whole") }],
  });
});

test("cancelled searches give up their threads, while the server goes on answering", async () => {
  const { call, client } = await connect(["--time-limit", "600"]);
  const cancel = new AbortController();
  const searches = Array.from({ length: LIMITS.calls + 1 }, () =>
    call("plan", ENDLESS, { signal: cancel.signal }).catch(() => "cancelled"),
  );
  const waiting = call("check", { domain: WORLD });
  await client.ping();
  cancel.abort();
  expect(new Set(await Promise.all(searches))).toEqual(new Set(["cancelled"]));
  expect(await waiting).toMatchObject({ outcome: "ok" });
});

test.for([
  ["waits for its world", SILENT, {}],
  ["never pauses", [...SILENT, "--domain", "stubborn"], { world: "stubborn" }],
])("cancelling a repair that %s ends its child process", async ([, flags, input], context) => {
  // Skipping later, in isRunning, would leave the repair pending.
  needsProgram(context, "ps");
  const cwd = folderWith(STUBBORN);
  const { call } = await connect([...flags, "--time-limit", "600", "--world-timeout", "600"], { cwd });
  const cancel = new AbortController();
  const repair = call("repair", { domain: DRAFT, problems: [ROUND], ...input }, { signal: cancel.signal });
  const pid = await pidIn(cwd);
  expect(await call("check", { domain: WORLD })).toMatchObject({ outcome: "ok" });
  expect(isRunning(pid)).toBe(true);
  cancel.abort();
  await expect(repair).rejects.toThrow();
  await until(() => !isRunning(pid));
  expect(await call("check", { domain: WORLD })).toMatchObject({ outcome: "ok" });
});

test("the time limit holds for work that never pauses", async () => {
  const { call } = await connect(["--domain", "stubborn", "--time-limit", "0.1"], { cwd: folderWith(STUBBORN) });
  expect((await call("run", { seconds: 600 })).errors).toEqual([{ message: "the time limit of 0.1 s was reached" }]);
});

test("closing its input in the middle of a search and a repair ends it, and leaves no process or file", async () => {
  const [cwd, temporary] = [folderWith(), folderWith()];
  const { child, ended } = start(["mcp", ...SILENT, "--time-limit", "600", "--world-timeout", "600"], {
    cwd,
    stdio: ["pipe", "ignore", "inherit"],
    env: { TMPDIR: temporary },
  });
  const opening = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  for (const [id, [method, params]] of [
    ["initialize", opening],
    ["tools/call", { name: "plan", arguments: ENDLESS }],
    ["tools/call", { name: "repair", arguments: { problems: [ROUND] } }],
  ].entries())
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  const pid = await pidIn(cwd);
  child.stdin.end();
  expect(await ended).toEqual({ status: 0, signal: null });
  expect(isRunning(pid)).toBe(false);
  expect(readdirSync(temporary)).toEqual([]);
});

test("only the newest traces are kept, by number and by size", () => {
  const shelf = new TraceShelf(new Map());
  const ids = Array.from({ length: LIMITS.keptTraces + 1 }, () => shelf.keep("run", "text"));
  expect(() => shelf.find(ids[0])).toThrow(/no trace "run-1".*run-2, run-3/);
  expect(shelf.find(ids[1]).text).toBe("text");
  const large = shelf.keep("run", "x".repeat(LIMITS.keptCharacters));
  expect(() => shelf.find(ids.at(-1))).toThrow(`these are: ${large}`);
});
