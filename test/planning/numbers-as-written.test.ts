import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent, domainFromTexts, embeddedPlanner, parseDomain, requestFor, validatePlan } from "../../src/index.js";
import { midca, ROOT, runTexts, task } from "../helpers.js";

const domainWith = (actions) =>
  `(define (domain d) (:predicates (done) (p)) (:functions (x) (y) (none) (price ?o) (total-cost)) ${actions})`;
const problemWith = (init, goal = "(done)", rest = "") =>
  `(define (problem p) (:domain d) (:objects a b) (:init ${init}) (:goal ${goal}) ${rest})`;

/** What the validator says of the plan `(go)`, which the planner must agree with. */
async function applies(action, init = "(p) (= (x) 1) (= (y) 1)", goal = "(done)") {
  const { domain, problem } = task(domainWith(`(:action go ${action})`), problemWith(init, goal));
  const verdict = validatePlan(domain, problem, ["(go)"]);
  const result = await embeddedPlanner().prepare(domain, problem)({ ...requestFor(problem), expansions: 100 });
  expect(result.outcome).toBe(verdict.valid ? "plan" : "unsolvable");
  return verdict.valid || verdict.reason;
}

test.each([
  ["(not (> (none) 5))", false],
  ["(not (= (none) 5))", false],
  ["(not (not (> (none) 5)))", false],
  ["(not (> (/ 1 (- (x) 1)) 5))", false],
  ["(imply (> (none) 5) (not (p)))", false],
  ["(not (exists (?o) (> (price ?o) 5)))", false],
  ["(forall (?o) (not (> (price ?o) 5)))", false],
  ["(not (forall (?o) (> (price ?o) 5)))", true],
  ["(or (p) (not (> (none) 5)))", true],
  ["(not (and (not (p)) (> (none) 5)))", true],
  ["(not (= (x) 5))", true],
])("with a value missing, %s is %s", async (condition, holds) => {
  const init = "(p) (= (x) 1) (= (price a) 1)";
  expect((await applies(`:precondition ${condition} :effect (done)`, init)) === true).toBe(holds);
});

test.each([
  ["(increase (x) 1) (decrease (x) 3)", true],
  ["(scale-up (x) 2) (scale-down (x) 4)", true],
  ["(assign (x) 1) (assign (y) 1)", true],
  ["(assign (x) 1) (when (not (p)) (assign (x) 2))", true],
  ["(assign (x) 1) (assign (x) 1)", "by assign and by assign"],
  ["(increase (x) 1) (assign (x) 0)", "by increase and by assign"],
  ["(increase (x) 1) (when (p) (scale-up (x) 2))", "by increase and by scale-up"],
  ["(forall (?o) (assign (x) 1))", "it updates (x) twice"],
])("a step may make two updates only where their order cannot matter: %s", async (updates, verdict) => {
  expect(await applies(`:effect (and (done) ${updates})`)).toEqual(
    verdict === true || expect.stringContaining(verdict),
  );
});

test.each([
  ["in :init", "(= (x) 0.1234567890123)", "", "123456789012.3"],
  ["as a value to assign", "(= (x) 7)", "(assign (x) 0.0000000004)", "400"],
  ["as an amount", "(= (x) 0.5)", "(increase (x) 0.0000000004)", "500000000400"],
  ["as a factor", "(= (x) 0.00002)", "(scale-up (x) 0.00002)", "400"],
])("a number that is written %s keeps its digits", async (_, init, update, product) => {
  const goal = `(and (done) (< (- (* (x) 1000000000000) ${product}) 0.01) (< (- ${product} (* (x) 1000000000000)) 0.01))`;
  expect(await applies(`:precondition (not (done)) :effect (and (done) ${update})`, init, goal)).toBe(true);
});

test("decimal amounts leave no trace of binary arithmetic, so a search over them ends", async () => {
  const { domain, problem } = task(
    domainWith(`(:action up :precondition (< (x) 1001) :effect (assign (x) (+ (x) 0.1)))
      (:action down :precondition (> (x) 1000) :effect (decrease (x) (* 3 0.1)))`),
    problemWith("(= (x) 1000)", "(= (* (x) (x)) 1000100)"),
  );
  const ask = embeddedPlanner().prepare(domain, problem);
  expect((await ask({ ...requestFor(problem), optimal: true, expansions: 20 })).outcome).toBe("unsolvable");
});

test.each([
  ["tiny", "0.0000000003", "0.0000000001", 0.0000000002],
  ["negative", "1", "-2", -4],
])("the cheapest plan is found where costs are %s", async (_, direct, leg, cost) => {
  const { domain, problem } = task(
    domainWith(`(:constants a b) (:action fly :precondition (not (done)) :effect (and (done) (increase (total-cost) (price a))))
      (:action walk :precondition (and (not (p)) (not (done))) :effect (and (p) (increase (total-cost) (price b))))
      (:action arrive :precondition (and (p) (not (done))) :effect (and (done) (increase (total-cost) (price b))))`),
    problemWith(`(= (price a) ${direct}) (= (price b) ${leg})`, "(done)", "(:metric minimize (total-cost))"),
  );
  const result = await embeddedPlanner().prepare(domain, problem)({ ...requestFor(problem), optimal: true });
  expect(result).toEqual({ outcome: "plan", steps: ["(walk)", "(arrive)"], cost });
});

test("an agent is not surprised by the last digits of a world's own arithmetic", async () => {
  const model = domainWith("(:action go :effect (and (increase (x) 0.1) (increase (y) (/ 1 3))))");
  const domain = domainFromTexts({
    "agent.pddl": model,
    "problems/p.pddl": problemWith("(= (x) 0) (= (y) 0)", "(> (x) 3)"),
  });
  const [{ problem }, events] = [domain.problems()[0], []];
  let [steps, x] = [0, 0];
  const observe = () => ({ state: requestFor(problem).state.withValues({ "(x)": x, "(y)": steps / 3 }) });
  const act = () => {
    [steps, x] = [steps + 1, x + 0.1];
    return { ...observe(), ok: true };
  };
  const world = { reset: observe, wait: observe, act };
  const agent = new Agent(domain, {
    world,
    planner: "embedded",
    metaPlanner: "embedded",
    listeners: [(event) => events.push(event)],
  });
  expect(await agent.run(problem)).toMatchObject({ stopped: "achieved", actions: 31 });
  expect(events.filter(({ type }) => type === "discrepancy")).toEqual([]);
});

test("a total-time that the domain keeps is the metric in a run too", async () => {
  const model = `(define (domain d) (:predicates (done) (p)) (:functions (total-time))
    (:action walk :effect (and (done) (increase (total-time) 90)))
    (:action cycle :effect (and (p) (increase (total-time) 5)))
    (:action ride :precondition (p) :effect (and (done) (increase (total-time) 10))))`;
  const problem = problemWith("(= (total-time) 0)", "(done)", "(:metric minimize (total-time))");
  const { of } = await runTexts(model, model, [problem], { settings: { optimal: true } });
  expect(of("world").flatMap(({ step }) => step ?? [])).toEqual(["(cycle)", "(ride)"]);
});

test("a value of an undeclared function is ignored with a warning, unless it is likely a misspelling", () => {
  const domain = domainWith("(:action go :parameters (?o) :precondition (> (price ?o) 0) :effect (done))");
  expect(task(domain, problemWith("(= (price a) 1) (= (prices a) 2) (= hours 3)")).problem.values).toEqual({
    "(price a)": 1,
  });
  expect(() => task(domain, problemWith("(= (price a) 1) (= (prices b) 2)"))).toThrow('did you mean "price"');
});

test("a function of a number's type is told to be of type number", () => {
  const { status, stderr } = midca(["check", "domain.pddl"], {
    cwd: join(ROOT, "test/reports/function-typed-integer"),
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining('write "number" in place of "integer"')]);
  expect(() => parseDomain("(define (domain d) (:types room) (:functions (place) - room))")).toThrow("object fluents");
});

test.each([
  ["(:action a :effect (if (p) (p)))", "(when CONDITION EFFECT)"],
  ["(:action a :effect (imply (p) (p)))", 'uses "when"'],
  ["(:types pot) (:constants jug- pot)", '"jug - pot"'],
])("%s gets the advice that it needs", (part, advice) => {
  expect(() => parseDomain(`(define (domain d) (:predicates (p)) ${part})`)).toThrow(advice);
});

test("a request made from the problem alone has the total cost, where the domain reads it", async () => {
  const { domain, problem } = task(
    `(define (domain purse) (:requirements :numeric-fluents) (:predicates (done)) (:functions (total-cost))
      (:action buy :precondition (< (total-cost) 5) :effect (and (done) (increase (total-cost) 2))))`,
    "(define (problem p) (:domain purse) (:init (= (total-cost) 3)) (:goal (done)) (:metric minimize (total-cost)))",
  );
  expect(await embeddedPlanner().prepare(domain, problem)(requestFor(problem))).toEqual({
    outcome: "plan",
    steps: ["(buy)"],
    cost: 2,
  });
});
