import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { folderWith, needsProgram, ROOT } from "../helpers.js";

beforeEach((context) => needsProgram(context, "python3"));

/** A lamp as a world. Each part of its glue may be replaced. */
function converse(steps, { first = "", fields = "", act = "pass", serve = "ACTIONS, reset, observe, act" } = {}) {
  const cwd = folderWith({
    "world.py": `${first}
from midca_world import Observation, name, serve
ACTIONS = ["(light ?lamp - lamp)"]
def reset(seed, parameters):
    global taken
    taken = [seed, *parameters.values()]
def act(action):
    taken.append(action)
    ${act}
def observe():
    usual = dict(facts=[("taken", *taken)], steps={("light", "Desk lamp"): 7, ("light", (1, 2)): 8})
    return Observation(**{**usual, **dict(${fields})})
serve(${serve})`,
  });
  const requests = [{ type: "reset", seed: 5, parameters: { size: 6 } }, ...steps];
  const { status, stdout, stderr } = spawnSync("python3", ["-m", "midca_world", "world.py"], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, PYTHONPATH: join(ROOT, "python") },
    input: requests.map((each) => `${JSON.stringify(each.type ? each : { type: "act", action: each })}\n`).join(""),
  });
  const lines = stdout.split("\n").filter(Boolean);
  return { status, stderr, replies: lines.map((line) => JSON.parse(line)) };
}

test("only a step with the real arguments reaches the environment", () => {
  expect(converse(["(light floor-lamp)", "(light)", "( LIGHT  desk-lamp )", "(light n1-2)"]).replies).toEqual([
    { actions: ["(light ?lamp - lamp)"], facts: ["(taken n5 n6)"] },
    { ok: false, facts: ["(taken n5 n6)"] },
    { ok: false, facts: ["(taken n5 n6)"] },
    { facts: ["(taken n5 n6 n7)"] },
    { facts: ["(taken n5 n6 n7 n8)"] },
  ]);
});

test("what is allowed is listed, and nothing else is taken, nor anything once the episode is done", () => {
  const fields = "allowed=iter([8]), done=8 in taken";
  const { replies } = converse(["(light desk-lamp)", "(light n1-2)", "(light n1-2)"], { fields });
  expect(replies).toMatchObject([
    { applicable: ["(light n1-2)"] },
    { ok: false },
    { ok: true, done: true },
    { ok: false },
  ]);
});

test("steps may be pairs, and two may be alike if they mean the same, or only one is allowed", () => {
  const fields = 'steps=zip([("light", "a")] * 3, [1, 2, 2]), allowed=[2]';
  expect(converse(["(light a)"], { fields }).replies[1]).toMatchObject({ ok: true, facts: ["(taken n5 n6 n2)"] });
});

test("objects and goals are told once in each episode", () => {
  const fields = `objects={"Desk lamp": "lamp"}, goals=[("lit", name("Desk lamp")), "(not (dark))"]`;
  const told = { objects: { "desk-lamp": "lamp" }, goals: ["(lit desk-lamp)", "(not (dark))"] };
  const { replies } = converse([{ type: "wait" }, { type: "reset" }], { fields });
  expect(replies.map(({ objects, goals }) => ({ objects, goals }))).toEqual([told, {}, told]);
});

test("what libraries and child processes print goes to standard error", () => {
  const { replies, stderr } = converse(["(light n1-2)"], {
    first: "import os; print('at import', flush=True)",
    act: "print('by Python'); os.write(1, b'by C\\n'); os.system('echo by a child')",
  });
  expect([replies.length, stderr]).toEqual([2, "at import\nby Python\nby C\nby a child\n"]);
});

test("a child process that reads its input takes no requests", () => {
  const waits = Array.from({ length: 1000 }, () => ({ type: "wait" }));
  const { replies } = converse(["(light n1-2)", ...waits], { first: "import os", act: "os.system('cat >/dev/null')" });
  expect(replies).toHaveLength(1002);
});

test.for([
  [{ fields: 'facts=[("on", "desk lamp")]' }, "the objects 'Desk lamp' and 'desk lamp' would both be called desk-lamp"],
  [{ fields: 'facts=[("opens", "a", "A")]' }, "the objects 'a' and 'A' would both be called a"],
  [{ fields: 'facts=["(lit)"]' }, "Observation.facts has '(lit)' where a tuple"],
  [{ fields: "facts=None" }, "Observation.facts must be a list"],
  [{ fields: 'goals=("lit", "lamp")' }, "Observation.goals has 'lit' where a tuple"],
  [{ fields: 'complete="(lit ?)"' }, "Observation.complete must be a list"],
  [{ fields: 'objects=["lamp"]' }, "Observation.objects must be a dict"],
  [{ fields: 'steps={("lihgt", "a"): 0}' }, "has (lihgt a), but the actions given to serve() are light"],
  [{ fields: 'steps={("light",): 0}' }, "has (light), but serve() was told that light takes 1"],
  [{ fields: 'steps=[(("light", "a"), 0), (("light", "a"), 1)]' }, "steps maps 0 and 1 to one step, (light a)"],
  [{ fields: 'steps={("light", 3): 0, ("light", "3"): 1}' }, "steps maps 0 and 1 to one step, (light n3)"],
  [{ fields: 'steps=[("light", "a", 0)]' }, "where a pair of a step and an action belongs"],
  [{ fields: 'values={("heat",): float("nan")}' }, "the value of (heat) is nan"],
  [{ fields: 'measures={"won": "yes"}' }, "the measure won is 'yes'"],
  [{ act: "return 0.0" }, "act() must return True, False or None, and returned 0.0"],
  [{ serve: "ACTIONS, reset, dict, act" }, "observe() must return an Observation"],
  [{ serve: "ACTIONS, reset, None, act" }, "needs a function for observe"],
  [{ serve: '["light"], reset, observe, act' }, "needs a list of actions"],
])("the mistake %j gets an error of one line", ([glue, message]) => {
  const { status, stderr } = converse(["(light n1-2)"], glue);
  expect([status, stderr.trim().split("\n")]).toEqual([1, [expect.stringContaining(message)]]);
});

test("a wait has a reward only if the environment goes on in it", () => {
  const steps = ["(light desk-lamp)", { type: "wait" }];
  const rewardsWith = (serve) =>
    converse(steps, { fields: "reward=len(taken)", serve })
      .replies.slice(1)
      .map(({ reward }) => reward);
  expect(rewardsWith("ACTIONS, reset, observe, act")).toEqual([3, 0]);
  expect(rewardsWith("ACTIONS, reset, observe, act, lambda: act(0)")).toEqual([3, 4]);
});
