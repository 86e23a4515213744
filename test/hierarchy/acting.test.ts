import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent, domainFromTexts, fork, loadKnowledge, purposeOf, saveKnowledge, stepsOf } from "../../src/index.js";
import { edit } from "../fixtures.js";
import { folderWith, ROOT, read, runAgent, runTexts } from "../helpers.js";
import { POST, round } from "./tasks.js";

const stepsTaken = (events) => events.flatMap(({ type, step }) => (type === "world" && step) || []);
const plansIn = (events) =>
  [...stepsOf(events)].flatMap(({ event, after }) => (event.action === "plan" && after.plan?.tasks ? after.plan : []));

test("after a surprise it plans again from the lowest task that is affected, and keeps the rest", async () => {
  const { events, results } = await runAgent("blocksworld-htn", ["meddled"]);
  expect(results).toMatchObject([{ stopped: "achieved", actions: 8, failedActions: 0 }]);
  const [first, mended] = [plansIn(events)[0], plansIn(events).at(-1)];
  expect(mended.tasks.redone).toBe("(uncover c)");
  const { from, tree } = mended.tasks;
  expect(tree.slice(0, from)).toEqual(first.tasks.tree.slice(0, from));
  expect(tree.slice(-6)).toEqual(first.tasks.tree.slice(-6));
});

test("why answers with the chain of methods", async () => {
  const { events } = await runAgent("blocksworld-htn", ["meddled"]);
  const step = [...stepsOf(events)].find(({ event }) => event.step === "(unstack e c)");
  expect(purposeOf(events, step).text).toBe(
    "it is part of (uncover c) by the method lift-off, which is part of (put-on c b) by the method dig-and-stack",
  );
});

test("a task that comes twice is done twice, and one that needs no step is done too", async () => {
  const { events, results } = await runTexts(POST, POST, [
    round(":ordered-subtasks (and (reach a) (reach b) (reach a) (reach b))"),
  ]);
  expect(stepsTaken(events)).toEqual(["(walk a b)", "(walk b a)", "(walk a b)"]);
  expect(results).toMatchObject([{ stopped: "achieved", achieved: 4 }]);
});

test("a user may add a task or a plain goal while the agent is at work", async () => {
  const domain = domainFromTexts({ "agent.pddl": POST, "problems/round.pddl": round() });
  const agent = new Agent(domain, { metaPlanner: "embedded" });
  await agent.begin(domain.problems()[0].problem);
  while (!agent.state.world.has("(at b)")) await agent.step();
  agent.addGoal("(deliver tin b)");
  agent.addGoal("(lies box b)");
  let result = null;
  while (!result) result = await agent.step();
  expect(result).toMatchObject({ stopped: "achieved", failedActions: 0 });
  expect(agent.state.world.facts()).toEqual(expect.arrayContaining(["(lies box b)", "(lies tin b)"]));
});

test("a run with tasks can be forked", async () => {
  const { domain, events } = await runAgent("blocksworld-htn");
  expect(await fork(domain, events, { at: events.length - 1 })).toMatchObject({ parting: undefined });
});

test("it learns a method that it lacks, through the Meta-XP, and not without it", async () => {
  const run = await runAgent("blocksworld-htn", ["buried"]);
  expect(run.results).toMatchObject([{ stopped: "achieved" }]);
  expect(run.of("meta-explanation").map(({ metaXp }) => metaXp)).toEqual(["missing-method"]);
  expect(run.agent.knowledge.methodRepairs).toMatchObject([{ task: "grasp", fault: "missing-method" }]);
  const without = ["missing-method", "missing-subtask", "wrong-method-precondition"];
  const bare = await runAgent("blocksworld-htn", ["buried"], { settings: { without, probeBudget: 0 } });
  expect([bare.results[0].stopped, bare.agent.knowledge.methodRepairs]).toEqual(["no-plan", []]);
});

test("a learned method is kept in the memory, whose sample opens whole", async () => {
  const { domain } = await runAgent("blocksworld-htn", ["meddled"]);
  const [sample, file] = [join(ROOT, "test/samples/memory-2-tasks.json"), join(folderWith(), "memory.json")];
  const knowledge = loadKnowledge(sample, domain.model);
  saveKnowledge(knowledge, file);
  expect(JSON.parse(read(file))).toMatchObject(JSON.parse(read(sample)));
  const again = await runAgent("blocksworld-htn", ["buried"], { knowledge });
  expect([again.results[0].stopped, again.of("method-weighing")]).toEqual(["achieved", []]);
});

test("after an operator is repaired, the methods that use it are checked and mended", async () => {
  const gated = (text) =>
    edit(
      edit(text, "(has ?p - parcel))", "(has ?p - parcel) (rung ?h - house))"),
      "(:action walk",
      "(:action ring :parameters (?h - house) :precondition (at ?h) :effect (rung ?h)) (:action walk",
    );
  const truth = edit(gated(POST), "(and (at ?h) (has ?p))", "(and (at ?h) (has ?p) (rung ?h))");
  const given = (network, more = "") => edit(round(network), "(at a)", `(at a) ${more}`);
  const run = await runTexts(gated(POST), truth, [given(":tasks (deliver tin b)", "(rung b)"), given()]);
  expect(run.agent.knowledge.repairs.at(-1).change).toContain("add precondition (rung ?h)");
  expect(run.of("method-weighing")[0].operators).toEqual(["leave"]);
  expect(run.agent.knowledge.methodRepairs).toMatchObject([
    { method: "fetch", change: "added the subtask (ring ?to)" },
  ]);
  expect(run.results.at(-1).stopped).toBe("achieved");
});
