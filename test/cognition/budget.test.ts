import { expect, test } from "vitest";
import { Agent, domainFromTexts, Random } from "../../src/index.js";
import { runAgent } from "../helpers.js";

const MOVE = "(and (not (at ?a)) (at ?b))";
const house = ({ go = MOVE, needs = "", lit = "(lit ?r)" } = {}) => `(define (domain house)
  (:requirements :adl :action-costs :probabilistic-effects) (:types room person) (:constants ann bo - person)
  (:predicates (at ?r - room) (door ?a ?b - room) (lit ?r - room) (match ?r - room) (has-match) (aired ?r - room))
  (:functions (total-cost) (toll ?r - room))
  (:action go :parameters (?a ?b - room) :precondition (and (at ?a) (door ?a ?b))
    :effect (and ${go} (increase (total-cost) (toll ?b))))
  (:action jump :parameters (?a ?b - room) :precondition (and (at ?a) (door ?b ?a))
    :effect (and ${MOVE} (increase (total-cost) 3)))
  (:action take :parameters (?r - room) :precondition (and (at ?r) (match ?r))
    :effect (and (has-match) (increase (total-cost) 0.1)))
  (:action air :parameters (?r - room) :precondition (at ?r) :effect (and (aired ?r) (increase (total-cost) 0.2)))
  (:action light :parameters (?r - room) :precondition (and (at ?r) (has-match) ${needs})
    :effect (and ${lit} (increase (total-cost) 1))))`;

/** Each gives an agent a reason to act that is not a sound plan for its goals. */
const SITUATIONS = {
  exploring: { model: { lit: "" } },
  "testing a repair": { world: { needs: "(aired ?r)" } },
  curiosity: { settings: { curiosity: 20 } },
  "bad luck": { world: { go: `(probabilistic 0.5 ${MOVE})` } },
  "finding out": { yaml: 'sight: [{ fact: "(match ?r)", when: "(at ?r)" }]' },
  "one fixed plan": { settings: { goalReasoning: false } },
  "acting at random": { settings: { actsAtRandom: true } },
  "a team": { yaml: "team: [ann, bo]", world: { needs: "(aired ?r)" } },
  "a user's own planning": {
    additions: {
      mentalActions: [
        {
          name: "plan",
          phase: "plan",
          run: (mind) =>
            mind.update((draft) => {
              if (draft.goals.length > 0) draft.plan = { steps: ["(air r0)", "(jump r0 r1)"], done: 0 };
            }),
        },
      ],
    },
  },
};

/** What each member spends, by the model's prices, in one episode in a random house. */
async function episode({ model, world, yaml = "", settings, additions }, seed, budget) {
  const random = new Random(seed);
  const rooms = ["r0", "r1", "r2", "r3", "r4"];
  const tolls = Object.fromEntries(rooms.map((room) => [room, random.pick([0.5, 1, 2])]));
  const doors = rooms.slice(1).map((room, i) => `(door ${rooms[i]} ${room}) (door ${room} ${rooms[i]})`);
  const problem = `(define (problem p) (:domain house) (:objects ${rooms.join(" ")} - room)
    (:init (at r0) (match ${random.pick(rooms)}) ${doors.join(" ")} ${rooms.map((room) => `(= (toll ${room}) ${tolls[room]})`).join(" ")})
    (:goal (and (at r1) (lit ${random.pick(rooms)}) (lit ${random.pick(rooms)}))) (:metric minimize (total-cost)))`;
  const texts = { "agent.pddl": house(model), "world.pddl": house(world), "problems/p.pddl": problem };
  const domain = domainFromTexts({ ...texts, "domain.yaml": `version: 1\n${yaml}` }, additions);
  const spent = { ann: 0, bo: 0 };
  const count = (name) => (event) => {
    const [operator, , to] = (event.type === "world" && event.step?.slice(1, -1).split(" ")) || [];
    if (operator) spent[name] += { go: tolls[to], jump: 3, take: 0.1, air: 0.2, light: 1 }[operator];
  };
  const agent = new Agent(domain, {
    seed,
    planner: "embedded",
    metaPlanner: "embedded",
    settings: { budget, maxCycles: 150, ...settings },
    listeners: [count("ann")],
    colleague: (name) => ({ settings: { budget }, listeners: [count(name)] }),
  });
  return { result: await agent.run(domain.problems()[0].problem), spent: Math.max(spent.ann, spent.bo) };
}

test.each(Object.keys(SITUATIONS))("no budget is overspent on %s, and the episode ends", async (name) => {
  let most = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const budget = new Random(`budget ${seed}`).int(150) / 10;
    const { result, spent } = await episode(SITUATIONS[name], seed, budget);
    expect(spent, `seed ${seed}`).toBeLessThan(budget + 1e-9);
    expect(result.stopped, `seed ${seed}`).not.toBe("max-cycles");
    most = Math.max(most, spent / budget || 0);
  }
  expect(most).toBeGreaterThan(0.6);
});

test("curiosity never spends what the goals need", async () => {
  let probes = 0;
  for (let seed = 1; seed <= 8; seed++) {
    const { spent } = await episode({}, seed, 100);
    const { result } = await episode(SITUATIONS.curiosity, seed, spent + 4);
    expect(result.stopped, `seed ${seed}`).toBe("achieved");
    probes += result.probes;
  }
  expect(probes).toBeGreaterThan(0);
});

test.each([7, 9, 11])("nor does it count on a test that may be refused (budget %i)", async (budget) => {
  const { results } = await runAgent("blocksworld", ["towers-1"], { settings: { budget, curiosity: 20 } });
  expect(results[0]).toMatchObject({ stopped: "achieved", probes: expect.toSatisfy((count) => count > 0) });
});

test("a goal that needs a look beyond the budget is suspended for that reason", async () => {
  const { result } = await episode(SITUATIONS["finding out"], 1, 0.4);
  expect(result).toMatchObject({ stopped: "suspended", actions: 0 });
});
