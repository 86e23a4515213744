import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { generatedWorld, LogChecker, Random } from "../../src/index.js";
import { folderWith, MIDCA, midca } from "../helpers.js";
import { callOf, walkIn } from "./walks.js";

const SHOP = `(define (domain shop) (:requirements :negative-preconditions) (:predicates (pending ?order))
  (:action place :parameters (?order) :precondition (not (pending ?order)) :effect (pending ?order))
  (:action cancel :parameters (?order) :precondition (pending ?order) :effect (not (pending ?order))))`;
const call = (name, more) => JSON.stringify({ name, arguments: { order: "o7" }, ...more });

test("in generated worlds, no step that worked is said to be impossible, and some others are", () => {
  let objections = 0;
  for (let seed = 0; seed < 20; seed++) {
    const [{ truth, problems }, random] = [generatedWorld(seed % 2 ? "inside" : "mixed", seed), new Random(seed)];
    const steps = walkIn(truth.domain, problems[0], 30, random).map(callOf);
    for (const checker of [new LogChecker(truth.domain), new LogChecker(truth.domain, problems[0])])
      for (const step of steps) {
        expect(checker.objectionTo(step), `world ${seed}`).toBeUndefined();
        checker.take(step);
        objections += Number(checker.objectionTo(random.pick(steps)) !== undefined);
      }
  }
  expect(objections).toBeGreaterThan(30);
});

test("it names each call that cannot work, and assumes nothing of the start unless it is told", () => {
  const log = [
    call("cancel"),
    call("cancel", { error: "not pending" }),
    call("place", { error: "down" }),
    call("cancle"),
  ];
  const cwd = folderWith({ "shop.pddl": SHOP, "a.jsonl": `\uFEFF${log.join("\r\n")}` });
  const { status, stdout } = midca(["validate", "shop.pddl", "--log", "a.jsonl"], { cwd });
  expect([status, stdout.trim().split("\n")]).toEqual([
    1,
    [
      "a.jsonl:2: (cancel o7) needs (pending o7) (and it failed)",
      'a.jsonl:4: the model has no action "cancle"; did you mean "cancel"?',
      "invalid: 2 of 4 calls cannot work; 1 failed that the model allows",
    ],
  ]);
  const known = midca(["validate", "shop.pddl", "--from-start", "--json", "--log", "a.jsonl"], { cwd });
  expect(JSON.parse(known.stdout).first.map(({ line }) => line)).toEqual([1, 2, 4]);
});

test("with - it answers each line before it is given the next", async () => {
  const child = spawn(process.execPath, [MIDCA, "validate", "shop.pddl", "--json", "--log", "-"], {
    cwd: folderWith({ "shop.pddl": SHOP }),
  });
  const [answers, outcomes] = [createInterface({ input: child.stdout })[Symbol.asyncIterator](), []];
  for (const line of [call("place"), call("place"), call("place"), "{oops", call("cancel"), call("cancel")]) {
    child.stdin.write(`${line}\n`);
    outcomes.push(JSON.parse((await answers.next()).value).outcome);
  }
  child.stdin.end();
  expect(outcomes).toEqual(["valid", "invalid", "invalid", "bad-input", "valid", "invalid"]);
  expect(await once(child, "exit")).toEqual([2, null]);
});

test.each([
  [["learn", "--log", "empty.plan"], /empty.plan: there is no step or call/],
  [["learn", "--log", "odd.plan"], /odd.plan:2: "go" takes 1 argument/],
  [["learn", "--report", "odd.plan", "--log", "odd.plan"], /odd.plan/],
  [["validate", "shop.pddl", "--log", "absent.plan"], /absent.plan/],
  [["validate", "shop.pddl"], /nothing to check/],
])("%j is refused", (args, message) => {
  const { status, stderr } = midca(args, {
    cwd: folderWith({ "shop.pddl": SHOP, "empty.plan": "; none", "odd.plan": "(go a)\n(go a b)" }),
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
