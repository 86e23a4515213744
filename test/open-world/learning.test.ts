import { join } from "node:path";
import { expect, test } from "vitest";
import { fork, loadKnowledge, parseDomain, repair, saveKnowledge, stepsOf } from "../../src/index.js";
import { chainFrom, isRoot } from "../../src/trace/causes.js";
import { folderWith, ROOT, read } from "../helpers.js";
import { rulesFor, trueForm } from "./generated.js";
import { learnedForm, lifeIn, trained, wilds } from "./helpers.js";

test.each([1, 6])(
  "in the generated open world %i, every recipe and tool is learned exactly from nothing",
  async (seed) => {
    const { world, knowledge, report } = await trained(seed);
    expect(knowledge.open.model.rules.map(learnedForm)).toEqual(expect.arrayContaining(world.rules.map(trueForm)));
    // The one more is the blow that drives off a hunter.
    expect(parseDomain(report.model).domain.operators).toHaveLength(world.rules.length + 1);
    expect(report).toMatchObject({ stopped: "budget", actions: 6000, failures: [], fit: { steps: 6000 } });
  },
);

test("it learns what drains it, what harms it and when, what kills it, and where it can walk", async () => {
  const { world, knowledge } = await trained(1);
  const { processes, vitals, terrain, peril } = knowledge.open.model;
  const [life, need] = [`(${world.life})`, `(${world.need})`];
  expect(vitals).toEqual([life]);
  expect(processes).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        value: need,
        amount: -1,
        cause: undefined,
        rate: expect.closeTo(1 / world.drain, 1.8),
      }),
      expect.objectContaining({ value: life, amount: -1, cause: { kind: "empty", name: need } }),
      expect.objectContaining({ value: life, amount: -3, cause: { kind: "beside", name: world.hunter } }),
    ]),
  );
  expect([world.ground, world.rock, world.pit].map((kind) => terrain.get(kind))).toEqual(["open", "blocked", "deadly"]);
  expect(peril).toEqual({
    need: { kind: "most", name: `(${world.light})`, bound: 1 },
    first: 140,
    lasts: 60,
    period: 200,
  });
});

test("a rule is less sure while a rival need fits its tries, and says which", async () => {
  const { world, models, report } = await trained(1);
  const { prize, step } = world.rules[10];
  const noteIn = (model) => model.split("\n").find((line) => line.includes(`; (${step}) worked`));
  const confidenceIn = (model) => Number.parseFloat(noteIn(model).split("Confidence ")[1]);
  const first = models.find((model) => model.includes(`(won ${prize})`));
  expect(noteIn(first)).toMatch(/worked in 1 of 1 try.*may (also|not) need \(near /);
  expect(noteIn(report.model)).not.toContain("also need (near");
  expect(confidenceIn(report.model)).toBeGreaterThan(confidenceIn(first));
});

test("every change to the model descends from a Meta-XP, and taking one away takes its explanation away", async () => {
  const own = await wilds(2);
  const { events, of } = await lifeIn(own);
  const typesBehind = ({ id }) =>
    chainFrom(
      id,
      (each) => events[each].causes[0],
      (each) => isRoot(events[each]),
    ).map((each) => events[each].type);
  expect(of("refit").length).toBeGreaterThan(10);
  for (const event of of("refit")) expect(typesBehind(event)).toContain("meta-explanation");
  expect(of("meta-explanation").map(({ metaXp }) => metaXp)).toEqual(
    expect.arrayContaining(["unknown-rule", "unknown-process", "unknown-world"]),
  );
  const { model } = (await lifeIn(own, { kind: "no-processes" })).agent.knowledge.open;
  expect([model.rules.length > 0, model.processes]).toEqual([true, []]);
  expect((await lifeIn(own, { kind: "standard" })).agent.knowledge.modelText()).not.toContain(":action");
});

test("a memory keeps all the evidence, and the same model comes of it", async () => {
  const { domain, world, problem } = await wilds(3, { length: 150 });
  const { knowledge } = (await lifeIn({ domain, world, problem })).agent;
  const file = join(folderWith(), "memory.json");
  saveKnowledge(knowledge, file);
  const again = loadKnowledge(file, domain.model);
  expect(again.open.evidence.transitions).toEqual(knowledge.open.evidence.transitions);
  expect(again.modelText()).toBe(knowledge.modelText());
  const more = await repair({ world, problems: [{ problem }], knowledge: again, actions: 50 });
  expect(more.fit.steps).toBe(knowledge.open.evidence.requests + 50);
});

test("a damaged memory is refused at its place", async () => {
  const memory = JSON.parse(read(ROOT, "test/samples/memory-2-open-world.json"));
  memory.open.transitions[3][5] = 9999;
  const file = join(folderWith({ "m.json": JSON.stringify(memory) }), "m.json");
  expect(() => loadKnowledge(file, parseDomain(memory.given))).toThrow(
    /m\.json: the memory is damaged at "open\.transitions\.3"/,
  );
});

test("a life can be executed again from its trace alone", async () => {
  const own = await wilds(4, { length: 80 });
  const { events } = await lifeIn(own);
  const again = [];
  await fork(own.domain, stepsOf(events), { at: events.length - 1, listeners: [(event) => again.push(event)] });
  expect(JSON.stringify(again)).toBe(JSON.stringify(events));
});

test("a change that twice comes by itself just after a step does not keep the agent from finding that step's use", async () => {
  const { rules } = rulesFor(1);
  const mishap = { step: rules[10].step, kind: rules[5].leaves };
  const { world, problem } = await wilds(1, { mishaps: [mishap, mishap] });
  const { knowledge } = await repair({ world, problems: [{ problem }], actions: 6000, seed: 1 });
  expect(world.mishaps).toEqual([]);
  const own = knowledge.open.model.rules.filter(({ step }) => step === `(${mishap.step})`);
  expect(own.map(learnedForm)).toEqual([trueForm(rules[10])]);
});
