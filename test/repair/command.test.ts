import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { edit } from "../fixtures.js";
import { copyOf, folderWith, midca, needsProgram, ROOT, read, start, until } from "../helpers.js";
import { DRAFT, EXAMPLE, expectTrue, POST, ROUND } from "./helpers.js";

const REPAIR = ["repair", "draft.pddl", "--world", "world.pddl", "round.pddl"];
const RUN = ["run", "--model", "model.pddl", "--world", "world.pddl", "problem.pddl", "--meta-planner", "embedded"];
const caseIn = (name) => ({ cwd: copyOf(join(ROOT, "test/repair/cases", name)) });

test("the model goes to standard output and its file, and the report to standard error and its page", () => {
  const cwd = folderWith({
    "draft.pddl": `Try <b>this</b>:\n\`\`\`\n${edit(DRAFT, "; doors", "; <script>doors")}\`\`\``,
    "world.pddl": POST,
    "round.pddl": ROUND,
  });
  const { status, stdout, stderr } = midca(
    [...REPAIR, "--save-model", "model.pddl", "--report", "report.html", "--trace", "t.jsonl"],
    { cwd },
  );
  expect([status, read(cwd, "model.pddl")]).toEqual([0, stdout]);
  expectTrue(stdout, POST, [ROUND]);
  expect(stderr).toMatch(
    /draft.pddl:23:49: declared the function "weight"[\s\S]*- precondition \(hands-free\) +refuted: the world took \(walk.*, #\d+\]/,
  );
  expect(read(cwd, "report.html")).toMatch(/&#60;script&#62;doors/);
  expect(midca(["trace", "why", "t.jsonl", "refit"], { cwd }).stdout).toContain("missing-word");
  const forked = midca(["trace", "fork", "t.jsonl", "--at", "pickup", "--world", "world.pddl", "--out", "f.jsonl"], {
    cwd,
  });
  expect(forked.stdout, forked.stderr).toContain("Their actions are the same.");
  expect(midca(["check", "model.pddl", "round.pddl"], { cwd }).stderr).toBe("");
});

test("a folder is repaired by its own agent, with its Meta-XPs and settings, and always with a meta cycle", () => {
  const curiosity = edit(read(ROOT, "meta-xps/unconfirmed-model.yaml"), "name: unconfirmed-model", "name: nosy");
  const explainedBy = (without) => {
    const cwd = folderWith({
      "agent.pddl": DRAFT,
      "world.pddl": POST,
      "problems/round.pddl": ROUND,
      "meta-xps/nosy.yaml": curiosity,
      "domain.yaml": `defaults: { metacognition: false, without: [${without}] }`,
    });
    const { status, stdout, stderr } = midca(["repair", ".", "--trace", "t.jsonl"], { cwd });
    expect(status, stderr).toBe(0);
    expectTrue(stdout, POST, [ROUND]);
    const trace = read(cwd, "t.jsonl");
    return ["nosy", "unconfirmed-model"].filter((name) => trace.includes(`"metaXp":"${name}"`));
  };
  expect([explainedBy("unconfirmed-model"), explainedBy("nosy")]).toEqual([["nosy"], ["unconfirmed-model"]]);
});

test("the manual shows the example's report as it is", () => {
  const { stderr } = midca(REPAIR, { cwd: EXAMPLE });
  const [, shown] = read(ROOT, "docs/drafts.md").match(/```text\n(The model can be used[\s\S]*?)```/);
  for (const line of shown.trim().split("\n")) expect(stderr).toContain(line.replace(/\.\.\.$/, ""));
  expect(stderr, "with no trace, an id leads nowhere").not.toMatch(/#\d/);
});

test("with no model it starts from an outside world's actions, and prints JSON", (context) => {
  needsProgram(context, "python3");
  const cwd = join(ROOT, "examples/outside-world");
  const { stdout } = midca(["repair", "--world-command", "python3 world.py", "problem.pddl", "--json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({
    format: "midca-repair",
    version: 1,
    stopped: "settled",
    problems: [{ solved: true }],
  });
});

test("a model that declares equality is repaired, and keeps that declaration", () => {
  const options = caseIn("equality-declared");
  const { status, stdout } = midca(["repair", "draft.pddl", "--plan", "p.pddl", "p.plan"], options);
  expect([status, stdout]).toEqual([
    0,
    edit(read(options.cwd, "draft.pddl"), "(not (at ?from))", "(and (not (at ?from)) (at ?to))"),
  ]);
});

test("plans are given in pairs", () => {
  const cwd = folderWith({
    "draft.pddl": edit(POST, "(in ?from) (door", "(in ?from) (locked ?from) (door"),
    "p.pddl": ROUND.replace(/\(:goal.*/, "(:goal (in office)))"),
    "good.txt": "(walk hall office)",
    "bad.txt": "(walk archive office)",
  });
  const { status, stdout } = midca(
    ["repair", "draft.pddl", "--plan", "p.pddl", "good.txt", "--bad-plan", "p.pddl", "bad.txt"],
    { cwd },
  );
  expect([status, stdout]).toEqual([0, POST]);
  expect(midca(["repair", "draft.pddl", "--plan", "p.pddl"], { cwd }).stderr).toContain("no plan follows p.pddl");
});

test.each([
  [[...REPAIR, "--save-model", "./draft.pddl"], "./draft.pddl: --save-model would replace this file"],
  [["repair", "draft.pddl", "round.pddl"], "add --world FILE"],
  [["repair", "draft.pddl", "--world", "world.pddl"], "there is no problem"],
  [[...REPAIR, "--plan", "a", "b"], "cannot be used with"],
  [[...REPAIR, "world.pddl"], "world.pddl:2:9"],
])("%j is refused", (args, message) => {
  const cwd = copyOf(EXAMPLE);
  expect(midca(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(read(cwd, "draft.pddl")).toBe(DRAFT);
});

test("Ctrl-C leaves the model as far as it has got", async () => {
  const cwd = copyOf(EXAMPLE);
  const { child, ended } = start(
    [
      ...REPAIR,
      ...Array(200).fill("round.pddl"),
      "--actions",
      "99999",
      "--save-model",
      "model.pddl",
      "--trace",
      "t.jsonl",
    ],
    { cwd },
  );
  await until(() => existsSync(join(cwd, "t.jsonl")) && read(cwd, "t.jsonl").includes('"refit"'));
  child.kill("SIGINT");
  expect((await ended).signal).toBe("SIGINT");
  expect(read(cwd, "model.pddl")).toContain("(:action pickup");
});

test.each([
  ["parameter-missing", ["fire has 1 parameter in model.pddl but 2 in world.pddl", "glaze has 1 parameter"]],
  [
    "parameters-swapped",
    [
      "fire has its parameters in another order: (?s - shelf ?p - pot) in model.pddl but (?p - pot ?s - shelf) in world.pddl",
    ],
  ],
  ["typed-model-untyped-world", ["model.pddl has the types pot, shelf, but in world.pddl no object has a type"]],
])("run names every misfit of %s, and repair mends them", (name, misfits) => {
  const options = caseIn(name);
  const { status, stderr } = midca(RUN, options);
  expect(status).toBe(2);
  for (const text of [...misfits, "midca repair"]) expect(stderr).toContain(text);
  const { stdout } = midca(["repair", "model.pddl", "--world", "world.pddl", "problem.pddl"], options);
  expect(stdout).toMatch(
    /:action fire\s+:parameters \(\?p( - pot)? \?s( - shelf)?\)\s+:precondition (\(and )?\(on \?p \?s\)/,
  );
});

test("run warns of a word that its model lacks, and goes on without it", () => {
  const model = edit(edit(POST, " (not (locked ?to))", ""), "(locked ?r - room)", "");
  const cwd = folderWith({ "model.pddl": model, "world.pddl": POST, "problem.pddl": ROUND });
  expect(midca([...RUN, "--json"], { cwd })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("world.pddl has the predicate locked, which model.pddl lacks"),
  });
});

test("run does not warn of what a built-in world hides from its own agent", () => {
  expect(midca(["run", "nbeacons", "--agent", "replans", "--max-cycles", "55", "--json"])).toMatchObject({
    status: 0,
    stderr: "",
  });
});

test("an operator whose first try is refused is still used", () => {
  const { problems, repairs } = JSON.parse(midca([...RUN, "--json"], caseIn("first-try-refused")).stdout);
  expect([problems[0].stopped, repairs.at(-1).after.replace(/\s+/g, " ")]).toEqual([
    "achieved",
    expect.stringContaining(":precondition (and (not (have ?x)) (not (must-bake ?x)))"),
  ]);
});

test("learn forbids no fact that never changes", () => {
  expect(
    midca(["learn", "domain.pddl", "problem.pddl", "run.traj"], caseIn("learn-forbids-static-fact")).stdout,
  ).toContain(":precondition (and (at ?a) (canal ?a ?b))");
});

test("learn still keeps a step away from a property that another step needs", () => {
  const cwd = folderWith({
    "d.pddl":
      "(define (domain mine) (:predicates (gold ?x) (open ?x) (rich)) (:action blast :parameters (?x)) (:action dig :parameters (?x)))",
    "p.pddl": "(define (problem p) (:domain mine) (:objects a b) (:init (gold b)) (:goal (rich)))",
    "t.traj":
      "(:trajectory (:state (gold b)) (:action (blast a)) (:state (gold b) (open a)) (:action (dig b)) (:state (gold b) (open a) (rich)))",
  });
  expect(midca(["learn", "d.pddl", "p.pddl", "t.traj"], { cwd }).stdout).toMatch(
    /blast[^:]*:parameters \(\?x\)\s+:precondition .*\(not \(gold \?x\)\)/,
  );
});
