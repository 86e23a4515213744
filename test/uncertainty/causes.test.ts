import { join } from "node:path";
import { expect, test } from "vitest";
import { unkind } from "../../bench/unkind.mjs";
import {
  domainFromTexts,
  fork,
  Knowledge,
  loadDomain,
  loadKnowledge,
  parseDomain,
  review,
  Simulator,
  State,
  saveKnowledge,
  stepsOf,
} from "../../src/index.js";
import { parseStep } from "../../src/logic/step.js";
import { Universe } from "../../src/logic/universe.js";
import { usualDomain } from "../../src/pddl/chance.js";
import { untyped } from "../../src/pddl/formulas.js";
import { printFormula } from "../../src/pddl/print.js";
import { disagreement, folderWith, midca, ROOT } from "../helpers.js";
import { BLOCKS, HOUSE, inBlocks, inGardens, work } from "./helpers.js";

const RATES = [{ slip: 0.3 }, { flip: 0.05 }, { hide: 0.2 }, { slip: 0.3, flip: 0.02, hide: 0.2 }];
const FLAWED = BLOCKS.replace("(not (on-table ?x))", "");

test.each(
  RATES.flatMap((rates) => [
    ["kept", rates, BLOCKS],
    ["repaired", rates, FLAWED],
  ]),
)("a model is %s in a world with %j", async (_, rates, model) => {
  expect(FLAWED).not.toBe(BLOCKS);
  for (const seed of [1, 2, 3]) {
    const { knowledge, domain, results } = await inBlocks(model, unkind(rates), { seed }, 2);
    const { problem } = domain.problems()[4];
    const fault = disagreement(parseDomain(BLOCKS).domain, usualDomain(knowledge.model), problem);
    expect(fault, `seed ${seed}: ${knowledge.modelText()}`).toBeUndefined();
    expect(results.slice(5).filter(({ goals, achieved }) => achieved < goals)).toEqual([]);
  }
});

async function inHouse(parameters, seed) {
  const domain = await loadDomain(HOUSE);
  const problems = domain.problems().map(({ problem }) => problem);
  return work(domain, problems, { seed, world: domain.createWorld({ seed, parameters }) });
}

test.each([
  [{ door: 0.15 }, "outside"],
  [{ slip: 0.5 }, "chance"],
  [{ drop: 0.2 }, "chance"],
])("in a house with %j the robot meets every goal, blames %s, and keeps its rules", async (parameters, cause) => {
  for (const seed of [2, 3, 4]) {
    const { results, knowledge, verdicts, domain } = await inHouse(parameters, seed);
    expect(results.map(({ achieved }) => achieved)).toEqual([3, 3, 3, 3, 3, 3]);
    // Two mishaps in a row may pass for a change of the world, until the next step.
    const fault = disagreement(domain.model.domain, usualDomain(knowledge.model), domain.problems()[0].problem);
    expect([fault, verdicts.at(-1)]).toEqual([undefined, cause]);
  }
});

test("doors that keep closing are learned as an event, which then explains them", async () => {
  const { knowledge, events, domain } = await inHouse({ door: 0.15 }, 2);
  expect(knowledge.learnedEvents).toMatchObject([{ effect: "(and (not (open ?a ?b)) (not (open ?b ?a)))" }]);
  expect(knowledge.learnedEvents[0].definition).toContain("(door ?a ?b)");
  expect(knowledge.modelText()).toBe(domain.model.source.text);
  const explanations = [...stepsOf(events)].flatMap(({ after }) => after.explanations);
  expect(explanations.some(({ learned }) => learned === "event")).toBe(true);
});

test("things that fall together are one outcome, with odds", async () => {
  const { knowledge } = await inHouse({ drop: 0.2 }, 4);
  const [odds, other] = knowledge.odds;
  expect([odds.operator, other]).toEqual(["go", undefined]);
  expect(odds.effect).toMatch(/\(free\)/);
  expect(odds.effect).toMatch(/\(in \?i \?b\)/);
  expect([odds.low < 0.2, odds.high > 0.2]).toEqual([true, true]);
});

test("odds that are written wrongly are corrected, and oneof gets odds", async () => {
  const coin = (effect) => `(define (domain coin) (:predicates (heads) (tails) (tossed))
    (:action toss :precondition (not (tossed)) :effect (and (tossed) ${effect})))`;
  for (const effect of ["(probabilistic 0.5 (heads) 0.5 (tails))", "(oneof (heads) (tails))"]) {
    const domain = domainFromTexts({
      "agent.pddl": coin(effect),
      "world.pddl": coin("(probabilistic 0.85 (heads) 0.15 (tails))"),
      "problems/p.pddl": "(define (problem p) (:domain coin) (:goal (tossed)))",
    });
    const { knowledge } = await work(domain, Array(200).fill(domain.problems()[0].problem));
    const [heads] = parseDomain(knowledge.modelText()).domain.operators[0].chance.parts[1].outcomes;
    expect(heads.chance).toBeCloseTo(0.85, 1);
    expect(knowledge.repairs).toEqual([]);
  }
});

const kilnModel = (effect) => `(define (domain kiln) (:predicates (fired ?p) (cracked ?p) (wet ?p) (glazed ?p))
    (:action fire :parameters (?p) :precondition (not (fired ?p)) :effect (and (fired ?p) ${effect}))
    (:action mend :parameters (?p) :precondition (cracked ?p) :effect (not (cracked ?p))))`;

function kiln(effect) {
  const pots = Array.from({ length: 12 }, (_, i) => `p${i}`);
  const domain = domainFromTexts({
    "agent.pddl": kilnModel(""),
    "world.pddl": kilnModel(effect),
    "problems/p.pddl": `(define (problem p) (:domain kiln) (:objects ${pots.join(" ")})
      (:init (wet p1) (wet p4) (wet p6) (wet p11)) (:goal (and ${pots.map((pot) => `(fired ${pot})`).join(" ")})))`,
  });
  return { domain, problem: domain.problems()[0].problem };
}

test("a verdict of chance is withdrawn when a condition turns out to predict the outcome", async () => {
  const { problem, domain } = kiln("(when (wet ?p) (cracked ?p))");
  const random = new Simulator(parseDomain(kilnModel("(probabilistic 0.3 (cracked ?p))")).domain);
  const first = await work(domain, [problem, problem, problem], { world: random });
  expect(first.verdicts.at(-1)).toBe("chance");
  const { knowledge } = await work(domain, Array(30).fill(problem), { knowledge: first.knowledge });
  expect(knowledge.modelText().replace(/\s+/g, " ")).toContain("(when (wet ?p) (cracked ?p))");
  expect(knowledge.modelText()).not.toContain("(probabilistic");
});

test("an outcome that only some objects are open to gets that condition", async () => {
  const { problem, domain } = kiln("(when (wet ?p) (probabilistic 0.5 (cracked ?p)))");
  const { knowledge } = await work(domain, Array(20).fill(problem));
  expect(knowledge.modelText()).toMatch(/\(when\s+\(wet \?p\)\s+\(probabilistic 0\.[45]/);
});

test("an agent without the rival Meta-XPs blames its operators", async () => {
  const without = ["bad-luck", "slippery-step", "wrong-reading", "outside-cause", "cannot-tell-yet"];
  const domain = await loadDomain(HOUSE);
  const world = domain.createWorld({ seed: 4, parameters: { drop: 0.2 } });
  const problems = domain.problems().map(({ problem }) => problem);
  const { knowledge } = await work(domain, problems.slice(0, 3), { world, settings: { without } });
  expect(knowledge.repairs.length).toBeGreaterThan(0);
});

test("why gives the verdict, and what ruled the others out", () => {
  const cwd = folderWith();
  midca(["run", HOUSE, "--seed", "2", "--trace", "t.jsonl", "--meta-planner", "embedded"], {
    cwd,
    env: { DOOR: "0.15" },
  });
  const { stdout } = midca(["trace", "why", "t.jsonl", "verdict"], { cwd });
  expect(stdout).toMatch(/^verdict: on \(open .*: an outside cause \(.*other cycles\. For /);
  for (const rival of ["a wrong operator", "chance", "a wrong reading", "something unseen"])
    expect(stdout).toContain(`${rival} (`);
  expect(stdout).toMatch(/because of the discrepancy.*because of the action/s);
  midca(["run", "plant-protection", "figure-3", "--trace", "g.jsonl", "--meta-planner", "embedded"], { cwd });
  expect(midca(["trace", "why", "g.jsonl", "repair"], { cwd }).stdout).toMatch(
    /Meta-XP: poor-action-model.*\n {4}given the verdict: .*a wrong operator/,
  );
});

test("a run in an unkind world can be reviewed and forked", async () => {
  const { events, domain, of } = await inBlocks(FLAWED, unkind(RATES[3]), { seed: 2 });
  const found = [...review(stepsOf(events))].map(({ rivals }) => rivals.map(({ metaXp }) => metaXp));
  const live = [...events.filter(({ type }) => type === "expectation-failure" || type === "opportunity")];
  expect(found.flat().sort()).toEqual(live.flatMap(({ rivals }) => rivals.map(({ metaXp }) => metaXp)).sort());
  expect(of("world").some(({ look }) => look)).toBe(true);
  const again = [];
  await fork(domain, events, { at: 5, listeners: [(event) => again.push(event)] });
  expect(JSON.stringify(again)).toBe(JSON.stringify(events));
});

test("odds, events and distrust outlive a run, and the stored sample opens whole", async () => {
  const { knowledge, domain } = await inHouse({ door: 0.15, slip: 0.5 }, 2);
  const file = join(folderWith(), "m.json");
  saveKnowledge(knowledge, file);
  const loaded = loadKnowledge(file, domain.model);
  expect([loaded.modelText(), loaded.odds, loaded.learnedEvents]).toEqual([
    knowledge.modelText(),
    knowledge.odds,
    knowledge.learnedEvents,
  ]);
  const sample = join(ROOT, "test/samples/memory-1-chance.json");
  const old = loadKnowledge(sample, domain.model);
  expect([old.odds[0].operator, old.learnedEvents[0].name]).toEqual(["pick", "lose-open"]);
});

test.each([
  ["wrong-operator", { drift: 1 }],
  ["chance", { drift: 0.5 }],
  ["wrong-reading", { drift: 0, noise: 0.01 }],
  ["unseen", { drift: 0, sight: 1, hidden_sprouts: 0.3 }],
  ["outside", { drift: 0, sprouts: 0.1 }],
])("the gardener's diagnosis is %s in a garden with %j", async (cause, parameters) => {
  const { verdicts, knowledge, domain } = await inGardens(parameters, 5);
  expect(verdicts.at(-1)).toBe(cause);
  if (parameters.drift === 0) expect(knowledge.modelText()).toBe(domain.model.source.text);
});

test("where readings may be wrong, one success does not refute a precondition that several refusals bear out", () => {
  const given = parseDomain(`(define (domain hall) (:predicates (at ?r) (seen ?r))
    (:action look :parameters (?r) :precondition (at ?r) :effect (seen ?r)))`);
  const preconditionAfter = (causes) => {
    const knowledge = new Knowledge(given);
    const universe = new Universe(given.domain, untyped(["a", "b", "c", "d"]));
    const before = State.of(["(at a)"]);
    knowledge.conclude({ causes });
    for (const room of ["a", "b", "c", "c", "c", "d", "d", "d"]) {
      const after = room < "c" ? before.with([`(seen ${room})`]) : undefined;
      knowledge.evidence.add({ step: parseStep(`(look ${room})`), universe, before, after, surprising: false });
    }
    knowledge.preview();
    return printFormula(knowledge.model.operators[0].precondition);
  };
  expect(preconditionAfter(["wrong-reading"])).toBe("(at ?r)");
  expect(preconditionAfter([])).not.toBe("(at ?r)");
});
