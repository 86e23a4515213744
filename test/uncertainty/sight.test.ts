import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { domainFromTexts, loadDomain, State, stepsOf } from "../../src/index.js";
import { copyOf, folderWith, midca } from "../helpers.js";
import { HOUSE, work } from "./helpers.js";

const SIGHT = 'sight:\n  - { fact: "(in ?item ?room)", when: "(at ?room)" }\n';

test("a robot that sees one room looks for things, remembers them, and is never stranded", async () => {
  const folder = copyOf(HOUSE);
  appendFileSync(join(folder, "domain.yaml"), SIGHT);
  const domain = await loadDomain(folder);
  const problems = domain.problems().map(({ problem }) => problem);
  expect(domain.createWorld().reset(problems[0]).state.tuples("in")).toEqual([]);
  const { results, events, of } = await work(domain, problems);
  expect(results.map(({ achieved }) => achieved)).toEqual([3, 3, 3, 3, 3, 3]);
  expect([of("repair"), of("expectation-failure")]).toEqual([[], []]);
  const states = [...stepsOf(events)].map(({ after }) => after);
  expect(states[0].world.tuples("in")).toEqual([]);
  expect(states.some(({ plan }) => plan?.seeks?.includes("(in cup kitchen)"))).toBe(true);
  expect(states.some(({ world }) => world.has("(at hall)") && world.has("(in keys study)"))).toBe(true);
});

test("with no rule of sight, it goes where a plan would work if the unseen were kind", async () => {
  const rooms = ["r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7"];
  const doors = rooms.slice(1).map((room, i) => `(door ${rooms[i]} ${room}) (door ${room} ${rooms[i]})`);
  const files = {
    "agent.pddl": `(define (domain corridor) (:predicates (at ?r) (door ?a ?b) (coin ?r) (rich))
      (:action go :parameters (?a ?b) :precondition (and (at ?a) (door ?a ?b)) :effect (and (not (at ?a)) (at ?b)))
      (:action take :parameters (?r) :precondition (and (at ?r) (coin ?r)) :effect (and (rich) (not (coin ?r)))))`,
    "problems/p.pddl": `(define (problem p) (:domain corridor) (:objects ${rooms.join(" ")})
      (:init (at r0) (coin r7) ${doors.join(" ")}) (:goal (rich)))`,
  };
  const seeing = domainFromTexts({ ...files, "domain.yaml": 'sight: [{ fact: "(coin ?r)", when: "(at ?r)" }]' });
  const untold = domainFromTexts(files);
  const options = { world: seeing.createWorld(), kind: "no-learning" };
  const { results, events } = await work(untold, [untold.problems()[0].problem], options);
  expect(results[0]).toMatchObject({ stopped: "achieved", actions: 8, failedActions: 0 });
  expect([...stepsOf(events)].some(({ after }) => after.plan?.seeks?.includes("(coin r1)"))).toBe(true);
});

const CELLAR = `(define (domain cellar) (:requirements :adl) (:types room key)
  (:predicates (at ?r - room) (in ?k - key ?r - room) (has-key) (lit ?r - room) (jammed))
  (:action go :parameters (?a ?b - room) :precondition (at ?a) :effect (and (not (at ?a)) (at ?b)))
  (:action take :parameters (?k - key ?r - room) :precondition (and (at ?r) (in ?k ?r)) :effect (and (has-key) (not (in ?k ?r))))
  (:action switch :parameters (?r - room) :effect (and EFFECT)))`;
const problem = (init, goal) =>
  `(define (problem p) (:domain cellar) (:objects hall vault - room) (:init ${init}) (:goal ${goal}))`;

test.each([
  ["an unseen goal is not taken to hold because the way to it is unseen too", "(at r2)", "(rich)"],
  ["a goal is not protected because the way back to it is unseen", "(and (at r0) (rich))", "(rich)"],
  ["nor is it by a plan under chance", "(and (at r0) (rich))", "(probabilistic 0.9 (rich))"],
])("%s", async (_, goal, gain) => {
  const domain = domainFromTexts({
    "agent.pddl": `(define (domain corridor) (:predicates (at ?r) (door ?a ?b) (coin ?r) (rich))
      (:action go :parameters (?a ?b) :precondition (and (at ?a) (door ?a ?b)) :effect (and (not (at ?a)) (at ?b)))
      (:action take :parameters (?r) :precondition (and (at ?r) (coin ?r)) :effect ${gain}))`,
    "problems/p.pddl": `(define (problem p) (:domain corridor) (:objects r0 r1 r2)
      (:init (at r0) (coin r2) (door r0 r1) (door r1 r0) (door r1 r2) (door r2 r1)) (:goal ${goal}))`,
    "domain.yaml": 'sight: [{ fact: "(door ?a ?b)", when: "(at ?a)" }, { fact: "(at ?a)", when: "(at ?a)" }]',
  });
  const { results } = await work(domain, [domain.problems()[0].problem]);
  expect(results[0]).toMatchObject({ stopped: "achieved", achieved: results[0].goals });
});

test("an outside world can name a new object, and withdraw a goal", () => {
  const world = `import readline from "node:readline";
    const replies = [
      { facts: ["(at hall)"], visible: ["hall"], goals: ["(lit vault)", "(at vault)"], withdrawn: ["(lit vault)"] },
      { ok: true, facts: ["(at vault)", "(in key7 vault)"], visible: ["Vault", "key7"], complete: ["(at ?)"], objects: { Key7: "key" } },
      { ok: true, facts: ["(at vault)", "(has-key)"], visible: ["vault", "key7"] },
    ];
    for await (const line of readline.createInterface({ input: process.stdin })) console.log(JSON.stringify(replies.shift()));`;
  const cwd = folderWith({
    "d.pddl": CELLAR.replace("EFFECT", "(lit ?r)"),
    "p.pddl": problem("", "(has-key)"),
    "w.mjs": world,
  });
  const args = [
    "run",
    "--model",
    "d.pddl",
    "--world-command",
    "node w.mjs",
    "p.pddl",
    "--json",
    "--agent",
    "no-learning",
  ];
  const { stdout, stderr } = midca(args, { cwd });
  expect(JSON.parse(stdout || "{}"), stderr).toMatchObject({ problems: [{ achieved: 1, actions: 2, alsoMet: 1 }] });
});

test("an effect that comes into sight only later is put down to the step that had it", async () => {
  const domain = domainFromTexts({
    "agent.pddl": CELLAR.replace("EFFECT", "(jammed)"),
    "world.pddl": CELLAR.replace("EFFECT", "(jammed) (lit ?r)"),
    "domain.yaml": 'sight: [{ fact: "(lit ?room)", when: "(at ?room)" }]',
    "problems/p.pddl": problem("(at vault)", "(and)"),
  });
  const steps = ["(go vault hall)", "(switch vault)", "(go hall vault)"];
  const script = {
    name: "plan",
    phase: "plan",
    run(mind) {
      if (!mind.state.plan && steps.length > 0)
        mind.update((draft) => void Object.assign(draft, { plan: { steps: [steps.shift()], done: 0 } }));
    },
  };
  const { knowledge, of } = await work({ ...domain, mentalActions: [script] }, [domain.problems()[0].problem]);
  expect(of("meta-explanation").map(({ metaXp }) => metaXp)).toEqual(["unseen-effect"]);
  expect(knowledge.repairs.map(({ operator, change }) => `${operator}: ${change}`)).toEqual([
    "switch: add effect (lit ?r)",
  ]);
});

test("a refusal that a fact out of sight accounts for changes the belief, and not the operator", async () => {
  const model = `(define (domain gate) (:predicates (open ?g) (through) (gate ?g))
    (:action pass :parameters (?g) :precondition (and (gate ?g) (open ?g)) :effect (through))
    (:action unlock :parameters (?g) :precondition (gate ?g) :effect (open ?g)))`;
  const text = "(define (problem p) (:domain gate) (:objects g) (:init (gate g)) (:goal (through)))";
  let [episodes, cycle] = [0, 0];
  const world = ({ simulator }) => {
    const hide = (reply) => ({
      ...reply,
      state: reply.state.with([], ["(open g)"]),
      complete: ["(gate ?)", "(through)"],
    });
    return {
      reset(each) {
        [episodes, cycle] = [episodes + 1, 0];

        return hide(simulator.reset(each));
      },
      act(step) {
        if (episodes === 5 && ++cycle === 2)
          simulator.intervene({ kind: "atom", predicate: "open", args: ["g"] }, false);
        return hide(simulator.act(step));
      },
      wait: () => hide(simulator.wait()),
    };
  };
  const domain = domainFromTexts({ "agent.pddl": model, "problems/p.pddl": text }, { world });
  const { results, of, knowledge } = await work(domain, Array(5).fill(domain.problems()[0].problem));
  expect(results.at(-1)).toMatchObject({ achieved: 1, failedActions: 1 });
  expect([of("meta-explanation").map(({ metaXp }) => metaXp), knowledge.repairs]).toEqual([["hidden-obstacle"], []]);
});

test("results are scored on the true state, also where a domain's code hides facts without saying so", async () => {
  const world = ({ simulator }) => {
    const hide = (reply) => ({
      ...reply,
      state: State.of(reply.state.atoms().filter(({ predicate }) => predicate !== "lit")),
    });
    return {
      reset: (each) => hide(simulator.reset(each)),
      act: (step) => hide(simulator.act(step)),
      wait: () => hide(simulator.wait()),
    };
  };
  const files = {
    "agent.pddl": CELLAR.replace("EFFECT", "(jammed)"),
    "problems/p.pddl": problem("(lit hall)", "(and (lit hall) (jammed))"),
  };
  const domain = domainFromTexts(files, { world });
  const { results } = await work(domain, [domain.problems()[0].problem], { kind: "no-learning" });
  expect(results[0]).toMatchObject({ goals: 2, achieved: 2, stopped: "no-plan" });
});

test("a script gives and withdraws goals, and a message can withdraw one that the world gave", async () => {
  const files = {
    "agent.pddl": CELLAR.replace("EFFECT", "(lit ?r)"),
    "problems/p.pddl": problem("(at hall)", "(and (lit hall) (lit vault) (has-key))"),
    "domain.yaml": `script:
      - { problem: p, cycle: 1, goal: (at vault) }
      - { problem: p, cycle: 1, withdraw: (has-key) }`,
  };
  const domain = domainFromTexts(files);
  const { results } = await work(domain, [domain.problems()[0].problem], { kind: "no-learning" });
  expect(results[0]).toMatchObject({ goals: 2, achieved: 2, alsoMet: 1, stopped: "achieved" });
  const messages = [{ from: "boss", to: "", act: "withdraw", goal: "(jammed)" }];
  const world = ({ simulator }) => ({
    reset: (each) => ({ ...simulator.reset(each), goals: ["(jammed)"] }),
    act: (step) => ({ ...simulator.act(step), messages: messages.splice(0) }),
    wait: () => simulator.wait(),
  });
  const { of } = await work(domainFromTexts(files, { world }), [domain.problems()[0].problem], { kind: "no-learning" });
  expect(of("goal-operation").map(({ goal, reason }) => [goal, reason])).toContainEqual([
    "(jammed)",
    "boss withdrew it",
  ]);
});

test.each([
  ['sight: [{ fact: "(not (lit ?r))", when: "(at ?r)" }]', /domain.yaml:1:\d+: .*expected an atom of a predicate/],
  ['sight: [{ fact: "(lit ?r)", when: "(near ?r)" }]', /domain.yaml:1:\d+: .*unknown predicate "near"/],
  ["script: [{ problem: p, cycle: 1 }]", /domain.yaml:1:\d+: .*exactly one of "step", "goal" and "withdraw"/],
  ["defaults: { risk: high }", /domain.yaml:1:\d+: .*a chance from 0 to 1, or "expected"/],
])("%s is refused at its place", (yaml, message) => {
  expect(() => domainFromTexts({ "agent.pddl": CELLAR.replace("EFFECT", ""), "domain.yaml": yaml })).toThrow(message);
});
