import { Simulator } from "../../src/index.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { parseStep } from "../../src/logic/step.js";
import { Universe } from "../../src/logic/universe.js";

export function callOf(text) {
  const { operator, args } = parseStep(text);
  return { name: operator, arguments: args };
}

/** The steps of a random walk. */
export function walkIn(domain, problem, length, random) {
  const [dynamics, world, steps] = [
    new Dynamics(domain, new Universe(domain, problem.objects)),
    new Simulator(domain),
    [],
  ];
  for (let { state } = world.reset(problem); steps.length < length; ) {
    const options = dynamics.applicable(state);
    if (options.length === 0) break;
    steps.push(random.pick(options).text);
    ({ state } = world.act(steps.at(-1)));
  }
  return steps;
}
