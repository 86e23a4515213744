// What has been invented outlives the run that found it: in a memory, in a saved model and in a trace.
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  Agent,
  domainFromTexts,
  fork,
  loadKnowledge,
  parseDomain,
  parseOpenProblem,
  saveKnowledge,
} from "../../src/index.js";
import { inventedIn } from "../../src/learning/hidden-state/comments.js";
import { edit } from "../fixtures.js";
import { folderWith, midca, ROOT, read } from "../helpers.js";
import { repairTexts } from "../repair/helpers.js";
import { DOUGH, hiding, POTTERY } from "./worlds.js";

const CASES = {
  count: { draft: POTTERY.draft, truth: POTTERY.count, problem: POTTERY.problem, other: POTTERY.larger },
  delay: { ...DOUGH, other: DOUGH.single },
};
const repairs = {};
function repaired(kind) {
  const { draft, truth, problem } = CASES[kind];
  repairs[kind] ??= repairTexts(draft, truth, [problem], { world: hiding(truth) });
  return repairs[kind];
}

async function runWith(model, truth, problems, options = {}) {
  const [domain, events] = [domainFromTexts({ "agent.pddl": model, "problems/p.pddl": problems[0] }), []];
  const listeners = [(event) => events.push(JSON.parse(JSON.stringify(event)))];
  const agent = new Agent(domain, {
    world: hiding(truth),
    planner: "embedded",
    metaPlanner: "embedded",
    listeners,
    ...options,
  });
  const results = [];
  for (const each of problems) results.push(await agent.run(parseOpenProblem(each)));
  return { domain, agent, events, results, of: (type) => events.filter((event) => event.type === type) };
}

const expectSmooth = ({ results: [{ achieved, goals, failedActions }], of }) =>
  expect([achieved, failedActions, of("expectation-failure"), of("repair")]).toEqual([goals, 0, [], []]);

test.each(["count", "delay"])(
  "a memory keeps a %s with all its evidence, and the agent plans with it",
  async (kind) => {
    const [{ knowledge, model }, { draft, truth, other }] = [await repaired(kind), CASES[kind]];
    const folder = folderWith();
    saveKnowledge(knowledge, join(folder, "a.json"));
    const loaded = loadKnowledge(join(folder, "a.json"), parseDomain(draft));
    const stepsIn = ({ evidence }) =>
      evidence.episodes.flat().map(({ step, before, after }) => [step.text, before.toJSON(), after?.toJSON()]);
    expect([loaded.modelText(), stepsIn(loaded)]).toEqual([model, stepsIn(knowledge)]);
    expectSmooth(await runWith(draft, truth, [other], { knowledge: loaded }));

    const edited = loadKnowledge(
      join(folder, "a.json"),
      parseDomain(draft.replace(":precondition (", ":precondition (and (and) (").replace(") :effect", ")) :effect")),
    );
    expect(edited.evidence.episodes.flat().length).toBe(knowledge.evidence.episodes.flat().length);
  },
);

test("a saved model's comments say what it tracks, whatever the types, and what passes time", () => {
  const text = `; (hot-comes-in-1 ?k - (either pan pot)) is invented: it starts false\r
    ; (wait) is invented: it only lets time pass\r\n    ;   time also passes in a refused step\r\n`;
  expect(inventedIn(text)).toEqual({ words: new Set(["hot-comes-in-1"]), wait: "wait", countsRefusals: true });
});

test("a memory that was made with a saved model opens with the draft again", async () => {
  const { knowledge } = await repairTexts((await repaired("delay")).model, DOUGH.truth, [DOUGH.problem], {
    world: hiding(DOUGH.truth),
    actions: 40,
  });
  const file = join(folderWith(), "m.json");
  saveKnowledge(knowledge, file);
  expect(loadKnowledge(file, parseDomain(DOUGH.draft)).evidence.episodes.flat().length).toBe(
    knowledge.evidence.episodes.flat().length,
  );
});

test("run names what its agent has invented, in its summary and its JSON", () => {
  const cwd = folderWith({
    "m.pddl": POTTERY.draft,
    "p.pddl": POTTERY.problem,
    "m.json": read(ROOT, "test/samples/memory-2-invented.json"),
  });
  const run = (...more) =>
    midca(
      [
        "run",
        "--model",
        "m.pddl",
        "--world",
        "m.pddl",
        "p.pddl",
        "--memory",
        "m.json",
        "--meta-planner",
        "embedded",
        ...more,
      ],
      { cwd },
    ).stdout;
  expect(run()).toContain("Invented: (toggled-by-stoke): starts false; flipped by stoke; needed by fire");
  expect(JSON.parse(run("--json")).inventions).toMatchObject([{ predicate: "(toggled-by-stoke)" }]);
});

test("a stored memory with an invention opens, and one that names a stranger is called damaged", () => {
  const text = read(ROOT, "test/samples/memory-2-invented.json");
  const folder = folderWith({
    "good.json": text,
    "bad.json": edit(text, '"operator":"stoke","terms":[]', '"operator":"stoke","terms":[4]'),
  });
  const open = (name) => loadKnowledge(join(folder, name), parseDomain(POTTERY.draft));
  expect(open("good.json").modelText()).toContain("flipped by stoke");
  expect(() => open("bad.json")).toThrow(/bad.json: the memory is damaged: the invention toggled-by-stoke/);
});

test.each(["count", "delay"])("an agent that is given a saved model keeps track of its %s", async (kind) => {
  const [{ model }, { truth, problem, other }] = [await repaired(kind), CASES[kind]];
  const run = await runWith(model, truth, [other]);
  expectSmooth(run);
  expect((await fork(run.domain, run.events, { at: 5 })).parting).toBeUndefined();
  expect((await repairTexts(model, truth, [problem], { world: hiding(truth) })).model).toBe(model);
  const cwd = folderWith({ "m.pddl": model, "p.pddl": other });
  expect(
    midca(["run", "--model", "m.pddl", "--world", "m.pddl", "p.pddl", "--meta-planner", "embedded"], { cwd }).status,
  ).toBe(0);
});

test("an agent invents in an ordinary run too, and the trace says why", async () => {
  const { results, events } = await runWith(POTTERY.draft, POTTERY.latch, Array(8).fill(POTTERY.problem));
  expect(results.at(-1)).toMatchObject({ achieved: 3 });
  const cwd = folderWith({ "t.jsonl": events.map((event) => `${JSON.stringify(event)}\n`).join("") });
  expect(midca(["trace", "why", "t.jsonl", "invention"], { cwd }).stdout).toMatch(
    /after-dry.*hidden-state|hidden-state.*after-dry/s,
  );
});
