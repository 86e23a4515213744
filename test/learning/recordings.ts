import { join } from "node:path";
import { learn, parseDomain, Random, State } from "../../src/index.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { Universe } from "../../src/logic/universe.js";
import { product } from "../../src/support/collections.js";
import { folderWith, task } from "../helpers.js";

/** A random walk in a domain, with the text of every well-typed atom. */
export function walk(domainText, problemText, length, seed) {
  const { domain, problem } = task(domainText, problemText);
  const universe = new Universe(domain, problem.objects);
  const dynamics = new Dynamics(domain, universe);
  const random = new Random(seed, "walk");
  const [states, steps] = [[State.of(problem.init)], []];
  while (steps.length < length) {
    steps.push(random.pick(dynamics.applicable(states.at(-1))));
    states.push(dynamics.next(states.at(-1), steps.at(-1)));
  }
  const atoms = domain.predicates.flatMap(({ name, parameters }) =>
    [...product(parameters.map(({ types }) => [...universe.members(types)]))].map(
      (args) => `(${[name, ...args].join(" ")})`,
    ),
  );
  return { states, steps, atoms };
}

/** A walk as an observation. `observed` and `stepsSeen` are the shares that are kept; `isClosed` lists no false atom. */
export function observation({ states, steps, atoms }, damage, seed) {
  const { observed = 1, noise = 0, stepsSeen = 1, isClosed = false } = damage;
  const random = new Random(seed, "damage");
  const literals = (state) =>
    atoms
      .filter(() => random.float() < observed)
      .flatMap((atom) => (state.has(atom) !== random.float() < noise ? atom : isClosed ? [] : `(not ${atom})`));
  const action = (step) => (step && random.float() < stepsSeen ? `(:action ${step.text})` : "");
  return `(observation ${states.map((state, i) => `(:state ${literals(state).join(" ")})\n${action(steps[i])}`).join("\n")})`;
}

/** Learns from one problem, or none, and the texts of some trajectories. */
export function learnFrom(model, problem, trajectories) {
  const folder = folderWith({ ...trajectories, "p.pddl": problem ?? "" });
  return learn(
    parseDomain(model),
    trajectories.map((_, i) => ({ problem: problem && join(folder, "p.pddl"), trajectory: join(folder, String(i)) })),
  );
}
