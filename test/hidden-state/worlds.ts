import { expect } from "vitest";
import { parseDomain, parseOpenProblem, Random, Simulator, State } from "../../src/index.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { startOf } from "../../src/logic/start.js";
import { Universe } from "../../src/logic/universe.js";

export const domainOf = (words, ...actions) =>
  `(define (domain d) (:requirements :adl :numeric-fluents)\n${words}\n${actions.map((each) => `(:action ${each})`).join("\n")})`;
export const problemOf = (objects, init, goal) =>
  `(define (problem p) (:domain d) (:objects ${objects}) (:init ${init}) (:goal (and ${goal})))`;

/** The true domain's world. It reports nothing whose name starts with `secret`, and has these facts besides a problem's. */
export function hiding(
  truth,
  { secrets = "", lists = false, ticksOnRefusal = false, ticksOnWait = true, change = (reply) => reply } = {},
) {
  const { domain } = parseDomain(truth);
  const world = new Simulator(domain);
  const extra = parseOpenProblem(problemOf("", secrets, ""));
  const ticks = ticksOnWait && domain.operators.some(({ name }) => name === "secret-tick");
  let dynamics: Dynamics;
  const shown = ({ state, ok }) =>
    change({
      ok,
      state: reported(state),
      applicable: lists ? dynamics.admitted(state).map(({ text }) => text) : undefined,
    });
  return {
    reset(problem) {
      dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
      return shown(
        world.reset({
          ...problem,
          init: [...problem.init, ...extra.init],
          values: { ...problem.values, ...extra.values },
        }),
      );
    },
    act(step) {
      const reply = world.act(step);
      return shown(reply.ok || !ticksOnRefusal ? reply : { ...world.act("(secret-tick)"), ok: false });
    },
    wait: () => shown(ticks ? { state: world.act("(secret-tick)").state, ok: undefined } : world.wait()),
  };
}

const reported = (state, isKept = (fact) => !fact.includes("(secret")) => State.of(state.toJSON().filter(isKept));

/** Along random walks, a model must allow the same steps as the truth, and agree with it on every reported fact. */
export function expectSameWalks(model, truth, problemText) {
  const problem = parseOpenProblem(problemText);
  const domains = [truth, model].map((text) => parseDomain(text).domain);
  const both = domains.map((each) => new Dynamics(each, new Universe(each, problem.objects)));
  const isReported = (fact) =>
    domains[0].predicates.some(({ name }) => !name.startsWith("secret") && new RegExp(`^\\(${name}[ )]`).test(fact));
  const random = new Random(3);
  for (let walk = 0; walk < 25; walk++) {
    let states = domains.map((each) => startOf(problem, each));
    const taken = [];
    for (let i = 0; i < 25; i++) {
      const steps = both.map((each, k) =>
        each.admitted(states[k]).filter(({ operator }) => !/^(secret|wait)/.test(operator)),
      );
      const [real, believed] = states.map((state, k) => [
        steps[k].map(({ text }) => text).sort(),
        reported(state, isReported).toJSON(),
      ]);
      expect(believed, `after ${taken.join(" ")} in ${model}`).toEqual(real);
      if (steps[0].length === 0) break;
      const step = random.pick(steps[0]);
      taken.push(step.text);
      states = both.map((each, k) => each.force(states[k], step));
    }
  }
}

const KILN = (more = "") => `(:types pot) (:predicates (fired ?p - pot) (glazed ?p - pot) (cracked ?p - pot) ${more})`;
const fire = (needs = "", does = "") =>
  `fire :parameters (?p - pot) :precondition (and (not (fired ?p)) ${needs}) :effect (and (fired ?p) ${does})`;
const glaze = (does = "") =>
  `glaze :parameters (?p - pot) :precondition (fired ?p) :effect (and (glazed ?p) (not (fired ?p)) ${does})`;
const dry = (does = "") => `dry :parameters (?p - pot) :effect (and ${does})`;
const stoke = (does = "") => `stoke :effect (and ${does})`;

/** A pottery, as its draft has it and with each kind of memory that it may hide. */
export const POTTERY = {
  draft: domainOf(KILN(), fire(), glaze(), dry(), stoke()),
  problem: problemOf("a b c - pot", "", "(glazed a) (glazed b) (glazed c)"),
  larger: problemOf("a b c d e - pot", "(fired e)", "(glazed a) (fired a) (glazed b) (glazed c) (fired d)"),
  latch: domainOf(
    KILN("(secret ?p - pot)"),
    fire("(secret ?p)"),
    glaze("(not (secret ?p))"),
    dry("(secret ?p)"),
    stoke(),
  ),
  toggle: domainOf(
    KILN("(secret)"),
    fire("(secret)"),
    glaze(),
    dry(),
    stoke("(when (secret) (not (secret))) (when (not (secret)) (secret))"),
  ),
  count: domainOf(
    KILN("(secret-1) (secret-2)"),
    fire("(not (secret-2))", "(secret-1) (when (secret-1) (secret-2))"),
    glaze(),
    dry(),
    stoke("(not (secret-1)) (not (secret-2))"),
  ),
  wear: domainOf(
    KILN("(secret-1 ?p - pot) (secret-2 ?p - pot)"),
    fire("", "(secret-1 ?p) (when (secret-1 ?p) (secret-2 ?p)) (when (secret-2 ?p) (cracked ?p))"),
    glaze(),
    dry(),
    stoke(),
  ),
};

const BAKERY = (more = "") =>
  `(:types loaf) (:predicates (mixed ?l - loaf) (risen ?l - loaf) (baked ?l - loaf) (swept) ${more})`;
const TICK = `(forall (?x - loaf) (and (when (secret-2 ?x) (and (not (secret-2 ?x)) (secret-1 ?x))) (when (secret-1 ?x) (and (not (secret-1 ?x)) (risen ?x)))))`;
const baking = (tick, does) => [
  `mix :parameters (?l - loaf) :precondition (not (mixed ?l)) :effect (and (mixed ?l) ${does} ${tick})`,
  `bake :parameters (?l - loaf) :precondition (and (risen ?l) (not (baked ?l))) :effect (and (baked ?l) ${tick})`,
  `sweep :precondition (not (swept)) :effect (and (swept) ${tick})`,
];

/** Dough rises two steps after it is mixed. The draft has it rise at once. */
export const DOUGH = {
  draft: domainOf(BAKERY(), ...baking("", "(risen ?l)")),
  truth: domainOf(
    BAKERY("(secret-1 ?l - loaf) (secret-2 ?l - loaf)"),
    ...baking(TICK, "(secret-2 ?l)"),
    `secret-tick :effect ${TICK}`,
  ),
  problem: problemOf("a b c - loaf", "", "(baked a) (baked b) (baked c)"),
  single: problemOf("z - loaf", "(swept)", "(baked z)"),
};
