import { expect, test } from "vitest";
import { Random } from "../../src/index.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { examineDecomposition } from "../../src/logic/hierarchy/validate-decomposition.js";
import { startOf } from "../../src/logic/start.js";
import { stepOf } from "../../src/logic/step.js";
import { Universe } from "../../src/logic/universe.js";
import { bind, substitute, substituteAtom } from "../../src/pddl/formulas.js";
import { planHierarchy } from "../../src/planning/embedded/hierarchy/plan-hierarchy.js";
import { product } from "../../src/support/collections.js";
import { edit } from "../fixtures.js";
import { task } from "../helpers.js";
import { POST, round } from "./tasks.js";

async function stepsFor(domainText, problemText) {
  const { domain, problem } = task(domainText, problemText);
  const plan = await planHierarchy(domain, problem, { expansions: 1e6 });
  const { steps, validation } = plan ? examineDecomposition(domain, problem, plan) : {};
  if (plan) expect(validation).toMatchObject({ valid: true });
  return steps;
}

test("a task that calls itself first has no plan where no road leads", async () => {
  expect(await stepsFor(POST, round(":tasks (deliver box far)"))).toBeUndefined();
});

test("the goal and the constraints choose among the ways to do the tasks", async () => {
  const network = ":parameters (?h - house) :tasks (deliver box ?h)";
  expect((await stepsFor(POST, round(network, "(:goal (lies box c))"))).at(-1)).toBe("(leave box c)");
  expect(
    await stepsFor(POST, round(network, "(:goal (lies box c)) (:constraints (always (not (at b))))")),
  ).toBeUndefined();
});

test("unordered tasks are tried in each order, and a failure is then no proof", async () => {
  const [oneWay, network] = [(text) => edit(text, "(road c b)", ""), ":subtasks (and (deliver box c) (deliver tin b))"];
  expect((await stepsFor(POST, oneWay(round(network))))[0]).toBe("(take tin a)");
  await expect(stepsFor(POST, oneWay(round(edit(network, "tin b", "tin c"))))).rejects.toThrow("does not interleave");
});

test.each([
  ["last", "(add) (count)"],
  ["first", "(count) (add)"],
])("a task that calls itself %s can take 12,000 steps", async (_, subtasks) => {
  const domain = `(define (domain d) (:functions (n)) (:task count :parameters ())
    (:method done :parameters () :task (count) :subtasks ())
    (:method more :parameters () :task (count) :ordered-subtasks (and ${subtasks}))
    (:action add :parameters () :effect (increase (n) 1)))`;
  const problem = "(define (problem p) (:domain d) (:htn :tasks (count)) (:init (= (n) 0)) (:goal (= (n) 12000)))";
  expect(await stepsFor(domain, problem)).toHaveLength(12_000);
});

function randomTask(random) {
  const some = (most, make) => Array.from({ length: random.int(most + 1) }, make).join(" ");
  const literal = (terms) => {
    const atom = `(${random.pick(["p", "q"])} ${random.pick(terms)})`;
    return random.int(3) > 0 ? atom : `(not ${atom})`;
  };
  const call = (terms) => `(${random.pick(["s", "t", "a", "b", "c"])} ${random.pick(terms)})`;
  const actions = ["a", "b", "c"].map(
    (name) => `(:action ${name} :parameters (?x) :precondition (and ${some(1, () => literal(["?x"]))})
      :effect (and ${literal(["?x"])} ${some(1, () => literal(["?x", "k"]))}))`,
  );
  const methods = ["s", "s", "t", "t", "t"].map(
    (
      name,
      i,
    ) => `(:method m${i} :parameters (?x ?y) :task (${name} ?x) :precondition (and ${some(1, () => literal(["?x", "?y"]))})
      :ordered-subtasks (and ${some(3, () => call(["?x", "?y", "k"]))}))`,
  );
  return [
    `(define (domain d) (:constants k) (:predicates (p ?x) (q ?x)) (:task s :parameters (?x)) (:task t :parameters (?x)) ${methods.join("")} ${actions.join("")})`,
    `(define (problem p) (:domain d) (:objects o) (:htn :ordered-subtasks (and (s o) ${call(["o", "k"])})) (:init (p o))
      (:goal (and ${some(2, () => literal(["o", "k"]))})))`,
  ];
}

/** By the definition: the states in which each task can end from each state, up to a fixed point. */
function isSolvable({ domain, problem }) {
  const dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
  const table = new Map();
  const endsOf = ({ predicate, args }, state) => {
    if (dynamics.operator(predicate)) return [dynamics.next(state, stepOf(predicate, args)) ?? []].flat();
    const key = `${predicate} ${args} ${state.facts()}`;
    if (!table.has(key)) table.set(key, { predicate, args, state, ends: new Map() });
    return [...table.get(key).ends.values()];
  };
  const after = (subtasks, state) =>
    subtasks.reduce((states, each) => states.flatMap((from) => endsOf(each, from)), [state]);
  const size = () => [...table.values()].reduce((total, { ends }) => total + 1 + ends.size, 0);
  for (let known = -1; known < size(); ) {
    known = size();
    if (after(problem.network.subtasks, startOf(problem, domain)).some((each) => dynamics.holds(problem.goal, each)))
      return true;
    for (const { predicate, args, state, ends } of table.values())
      for (const method of domain.hierarchy.methods.filter((each) => each.task.predicate === predicate))
        for (const values of product([args, ["o", "k"]])) {
          const terms = bind(method.parameters, values);
          if (!dynamics.holds(substitute(method.precondition, terms), state)) continue;
          for (const end of after(
            method.subtasks.map((each) => substituteAtom(each, terms)),
            state,
          ))
            ends.set(end.facts().join(), end);
        }
  }
  return false;
}

test("on random recursive domains it finds a valid plan just where there is one", async () => {
  let solved = 0;
  for (let seed = 0; seed < 200; seed++) {
    const texts = randomTask(new Random(seed));
    const isFound = (await stepsFor(...texts)) !== undefined;
    expect(isFound, `seed ${seed}`).toBe(isSolvable(task(...texts)));
    solved += Number(isFound);
  }
  expect([solved > 30, solved < 170]).toEqual([true, true]);
});
