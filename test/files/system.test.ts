import { spawn, spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Journal } from "../../src/dialogue/journal.js";
import {
  descendants,
  folderWith,
  isRunning,
  MIDCA,
  midca,
  needs,
  needsFastDownward,
  needsProgram,
  ROOT,
  read,
  start,
  until,
} from "../helpers.js";

const BLOCKS = `"${ROOT}/domains/blocksworld/agent.pddl" "${ROOT}/domains/blocksworld/problems/towers-1.pddl"`;
const OWN_SYSTEM = ["unshare", "--map-root-user", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"];

/** Runs a script, in which `midca` is the command. */
function shell(script, { cwd = folderWith(), before = [], env = {} } = {}) {
  const [program, ...args] = [...before, "sh", "-c", `midca() { "${process.execPath}" "${MIDCA}" "$@"; }; ${script}`];
  return { cwd, ...spawnSync(program, args, { cwd, encoding: "utf8", env: { ...process.env, ...env } }) };
}

function needsNamespaces(context) {
  needs(
    context,
    spawnSync(OWN_SYSTEM[0], [...OWN_SYSTEM.slice(1), "true"]).status === 0,
    "unshare with user namespaces",
  );
}

/** The script has a small disk of its own at `disk`, and `fill` fills it. */
function onSmallDisk(context, script) {
  needsNamespaces(context);
  const mount = "mkdir disk && mount -t tmpfs -o size=32k none disk";
  needs(context, shell(mount, { before: OWN_SYSTEM }).status === 0, "mount, with the right to mount a tmpfs");
  // It writes only so much, so that a real disk can never be filled by mistake.
  const fill = "fill() { head -c 65536 /dev/zero >disk/fill 2>/dev/null; }";
  return shell(`${mount} || exit; ${fill}; ${script}`, { before: OWN_SYSTEM });
}

test.for([
  `midca plan ${BLOCKS} >/dev/full`,
  "echo status | midca chat plant-protection --trace /dev/full",
  `fill; TMPDIR=$PWD/disk midca run blocksworld --world-command true --trace disk/t --memory disk/m`,
  "mkfifo lines; midca chat blocksworld towers-1 --knowledge disk/k <lines >said & exec 3>lines; echo status >&3; until [ -s said ]; do sleep 0.05; done; fill; exec 3>&-; wait $!",
])("a full disk is one plain line and exit status 4: %s", (script, context) => {
  const { status, stderr } = onSmallDisk(context, script);
  expect([status, stderr]).toEqual([4, expect.stringMatching(/^.*: cannot write: the disk is full\n$/)]);
});

test("with a full temporary folder, a domain's code loads and the meta level goes on without Fast Downward", (context) => {
  needsFastDownward(context);
  const { status, stdout, stderr } = onSmallDisk(context, "fill; TMPDIR=$PWD/disk midca run plant-protection figure-3");
  expect([status, stderr]).toEqual([0, expect.stringMatching(/going on with the embedded planner.*disk is full/)]);
  expect(stdout).toContain("by embedded");
});

test("the memory is saved though the model and the output cannot be", (context) => {
  needs(context, existsSync("/dev/full"), "/dev/full");
  const { cwd, status } = shell("midca run blocksworld towers-1 --save-model /dev/full --memory m.json >/dev/full");
  expect([status, JSON.parse(read(cwd, "m.json")).format]).toEqual([4, "midca-memory"]);
});

test("a file that is writable in a read-only folder is found out before the run", (context) => {
  const script =
    "touch real disk/model; mount --bind real disk/model; mount -o remount,ro disk; midca run blocksworld --save-model disk/model";
  const { status, stdout, stderr } = onSmallDisk(context, script);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining("read-only")]);
});

test("a disk that is full for a moment leaves no half line in a conversation", (context) => {
  const long = "a".repeat(9000);
  const { cwd, stderr } = onSmallDisk(
    context,
    `mkfifo lines; midca chat blocksworld towers-1 --memory disk/c <lines >said 2>faults & exec 3>lines
    echo status >&3; until grep -q status disk/c && [ $(wc -l <said) -gt 1 ]; do sleep 0.05; done 2>/dev/null; fill
    echo ${long} >&3; until [ -s faults ]; do sleep 0.05; done; rm disk/fill; echo learned >&3; exec 3>&-; wait; cp disk/c c`,
  );
  expect(read(cwd, "faults") + stderr).toContain("the disk is full");
  const entries = read(cwd, "c")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(entries.filter(({ speaker }) => speaker === "user").map(({ text }) => text)).toEqual(["status", "learned"]);
});

test("a conversation with an entry cut off at any byte, and later ones joined to it, opens with all that is whole", () => {
  const turn = (text) => ({ type: "turn", speaker: "user", text });
  const line = (entry) => Buffer.from(`${JSON.stringify(entry)}\n`);
  const torn = line(turn('né {"type":"turn" 眠'));
  const belief = { type: "belief", reasoner: "r", heard: 1, fields: { nested: turn("x") } };
  const file = join(folderWith(), "c.jsonl");
  for (let length = 1; length < torn.length - 1; length++) {
    const header = line({ format: "midca-conversation", version: 1, dialogue: "d" });
    const half = torn.subarray(0, length);
    writeFileSync(file, Buffer.concat([header, line(turn("café")), half, half, line(belief), line(turn("après"))]));
    const warnings = [];
    const journal = new Journal(file, "d", (message) => warnings.push(message));
    journal.close();
    expect([journal.entries, warnings]).toEqual([
      [turn("café"), belief, turn("après")],
      [expect.stringContaining(":3:1: warning")],
    ]);
  }
});

test("a device that never ends is refused at the limit", (context) => {
  needs(context, existsSync("/dev/zero"), "/dev/zero");
  expect(midca(["check", "/dev/zero"])).toMatchObject({ status: 3, stderr: expect.stringContaining("limit of 64 MB") });
});

test.for(["-t 600", "-v 1900000"])(
  "under ulimit %s the meta level still plans with Fast Downward",
  (limit, context) => {
    needsFastDownward(context);
    const { status, stdout, stderr } = shell(`ulimit ${limit}; midca run plant-protection figure-3`);
    expect([status, stderr, stdout]).toEqual([0, "", expect.stringContaining("by fast-downward (stone soup)")]);
  },
);

test("where the portfolio cannot set its limits, a run says so and goes on, and doctor finds it", (context) => {
  needsProgram(context, "python3");
  const cwd = folderWith({
    "fast-downward.py": `import sys
if "--overall-time-limit" in sys.argv:
    print("Error: time limits are not supported on this platform"); sys.exit(37)
open("sas_plan", "w").write(open(sys.argv[0] + ".plan").read())`,
  });
  writeFileSync(join(cwd, "fast-downward.py.plan"), shell(`midca plan ${BLOCKS}`).stdout);
  const env = { MIDCA_FAST_DOWNWARD: cwd, MIDCA_ENHSP: "none" };
  const { status, stdout, stderr } = midca(["run", "plant-protection"], { env });
  expect([status, stdout]).toEqual([0, expect.stringContaining("by embedded")]);
  expect(stderr.match(/warning: going on with the embedded planner.*\(37\).*not supported/g)).toHaveLength(1);
  expect(midca(["run", "plant-protection", "--meta-planner", "fast-downward"], { env }).status).toBe(4);
  expect(midca(["doctor"], { env })).toMatchObject({
    status: 4,
    stdout: expect.stringMatching(/Fast Downward +broken.*not supported/),
  });
});

test("under ulimit -v an experiment uses the threads that fit", (context) => {
  needs(context, process.platform === "linux", "Linux");
  const { status, stderr } = shell("ulimit -v 1500000; midca experiment mortar --jobs 2 --out out");
  expect([status, stderr]).toEqual([0, expect.stringContaining("Using 1 thread, not 2")]);
});

test("after kill -9, no program that it started runs on", async () => {
  const { child, ended } = start(["run", "blocksworld", "--world-command", "sleep 600 & sleep 600"]);
  await until(() => descendants(child.pid).filter(({ name }) => name === "sleep").length === 2);
  const started = descendants(child.pid);
  child.kill("SIGKILL");
  await ended;
  await expect.poll(() => started.filter(({ pid }) => isRunning(pid)), { timeout: 10_000 }).toEqual([]);
});

test.for([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("as process 1 it ends on %s", async ([signal, expected], context) => {
  needsNamespaces(context);
  const child = spawn(OWN_SYSTEM[0], [
    ...OWN_SYSTEM.slice(1),
    process.execPath,
    MIDCA,
    "chat",
    "blocksworld",
    "towers-1",
  ]);
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.write("status\n");
  await new Promise((resolve) => child.stdout.once("data", resolve));
  process.kill(descendants(child.pid)[0].pid, signal);
  await expect.poll(() => child.exitCode, { timeout: 10_000 }).toBe(expected);
});

test("an older Node is told so, and one without styleText runs", () => {
  const preload = (code) => ({ env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(code)}` } });
  const older = midca(["list"], preload('Object.defineProperty(process.versions, "node", { value: "18.20.4" })'));
  expect([older.status, older.stderr]).toEqual([4, expect.stringContaining("needs Node 20 or later")]);
  // A name that an import asks for and Node lacks would stop the program before it starts.
  expect(shell(`grep -rl 'import .*styleText' "${ROOT}/dist"`).stdout).toBe("");
});
