import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTrace } from "../../src/index.js";
import { copyOf, folderWith, isRunning, midca, needsProgram, ROOT, read, start, until } from "../helpers.js";

const RUN = [
  "run",
  "--model",
  "model.pddl",
  "problem.pddl",
  "--meta-planner",
  "embedded",
  "--json",
  "--trace",
  "t.jsonl",
  "--save-model",
  "out.pddl",
];

/** The example's world, made to do something else once the agent has learned and reached the study. */
function sabotaged(context, statement) {
  needsProgram(context, "python3");
  const cwd = copyOf(join(ROOT, "examples/outside-world"));
  const hook = `    if ("in", "study") in facts:\n        import os, time\n        open("pid", "w").write(str(os.getpid()))\n        ${statement}\n    print(`;
  writeFileSync(join(cwd, "world.py"), read(cwd, "world.py").replace("    print(", hook));
  return cwd;
}

function expectSaved(cwd) {
  expect(read(cwd, "out.pddl")).toContain("(door ?here ?there) (opened ?here ?there))");
  expect([...readTrace(join(cwd, "t.jsonl"))].some(({ event }) => event.type === "repair")).toBe(true);
}

test("the Python example teaches the agent to open doors", (context) => {
  const cwd = sabotaged(context, 'reply["unknown-field"] = 1');
  const { problems, repairs } = JSON.parse(midca([...RUN, "--world-command", "python3 world.py"], { cwd }).stdout);
  expect(problems).toMatchObject([
    { name: "to-the-vault", goals: 1, achieved: 1, actions: 7, failedActions: 3, stopped: "achieved" },
  ]);
  expect(repairs).toMatchObject([{ operator: "walk", change: "add precondition (opened ?here ?there)" }]);
});

test("a world can ask for goals and end the episode", (context) => {
  const cwd = sabotaged(context, 'reply.update(goals=["(opened study vault)"], done=True)');
  expect(JSON.parse(midca([...RUN, "--world-command", "python3 world.py"], { cwd }).stdout).problems[0].stopped).toBe(
    "world-done",
  );
  expect([...readTrace(join(cwd, "t.jsonl"))].at(-1).after.agenda.map(({ formula }) => formula)).toContain(
    "(opened study vault)",
  );
});

test.for([
  ["dies", "sys.exit(7)", "exited with status 7"],
  ["hangs", "time.sleep(600)", "no reply within 2 s"],
  ["prints nonsense", 'print("hello", flush=True)', "is not JSON"],
  ["leaves out the facts", 'del reply["facts"]', 'is wrong at "facts"'],
  ["garbles a fact", 'reply["facts"].append("in study")', "where an atom"],
  ["garbles what is in sight", 'reply["visible"] = "study"', 'is wrong at "visible"'],
  ["invents an object", 'reply["facts"].append("(in attic)")', 'no object "attic"'],
  ["asks for a meaningless goal", 'reply["goals"] = ["(fly)"]', 'unknown predicate "fly"'],
  ["prints without end", 'while True: sys.stdout.write("x" * 2**20)', "longer than the limit"],
])("a world that %s gives exit 4, with the trace and the model saved", async ([, statement, message], context) => {
  const cwd = sabotaged(context, statement);
  const { status, stderr } = midca(
    [...RUN, "--world-command", "python3 world.py", "--world-timeout", statement.includes("sleep") ? "2" : "30"],
    { cwd },
  );
  expect([status, stderr]).toEqual([4, expect.stringContaining(message)]);
  expectSaved(cwd);
  await until(() => !isRunning(read(cwd, "pid")));
});

test("Ctrl-C ends the world, and saves the trace and the model", async (context) => {
  const cwd = sabotaged(context, "time.sleep(600)");
  const { child, ended } = start([...RUN, "--world-command", "python3 world.py"], { cwd });
  await until(() => existsSync(join(cwd, "pid")) && read(cwd, "pid"));
  child.kill("SIGINT");
  expect((await ended).signal).toBe("SIGINT");
  expectSaved(cwd);
  await until(() => !isRunning(read(cwd, "pid")));
});

test("a command that does not exist is named", () => {
  const { status, stderr } = midca([...RUN, "--world-command", "no-such-world"], {
    cwd: copyOf(join(ROOT, "examples/outside-world")),
  });
  expect([status, stderr]).toEqual([4, expect.stringMatching(/no-such-world.*exited with status 127/s)]);
});

test("values that a world reports are learned from, and one that it leaves out stays as it was", () => {
  const cwd = folderWith({
    "model.pddl": `(define (domain well) (:requirements :numeric-fluents) (:functions (water) (depth))
      (:action draw :precondition (> (depth) 0) :effect (increase (water) 1)))`,
    "problem.pddl": "(define (problem p) (:domain well) (:init (= (water) 0) (= (depth) 9)) (:goal (>= (water) 5)))",
    "world.mjs": `import { createInterface } from "node:readline";
      let water = 0;
      for await (const line of createInterface({ input: process.stdin })) {
        const isStep = JSON.parse(line).type === "act";
        console.log(JSON.stringify({ ok: true, facts: [], values: isStep ? { "( WATER )": (water += 2.5) } : {} }));
      }`,
  });
  expect(JSON.parse(midca([...RUN, "--world-command", "node world.mjs"], { cwd }).stdout)).toMatchObject({
    problems: [{ stopped: "achieved", actions: 2 }],
    repairs: [{ change: "remove effect (increase (water) 1); add effect (increase (water) 2.5)" }],
  });
});
