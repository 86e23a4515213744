// A stream of blocks problems in which a few shapes recur under new names, for the tests and the benchmark.
import { fileURLToPath } from "node:url";

const SHAPES = 25;
const FOLDER = fileURLToPath(new URL("../domains/blocksworld", import.meta.url));

export function towersOf(blocks, random) {
  const towers = [];
  for (const block of random.shuffle(blocks)) {
    const at = random.int(towers.length + 1);
    towers[at] = [...(towers[at] ?? []), block];
  }
  return towers;
}

const joints = (towers) => towers.flatMap((tower) => tower.slice(1).map((block, i) => `(on ${block} ${tower[i]})`));

/**
 * Runs an agent through `length` problems, each with up to three blocks that do not matter. Halfway, the world comes to
 * need a block wiped before it is picked up, which the agent must find out.
 */
export async function runStream(midca, planner, length) {
  const { Agent, embeddedPlanner, loadDomain, parseDomain, parseProblem, Random, Simulator, validatePlan } = midca;
  const blocksworld = await loadDomain(FOLDER);
  const given = blocksworld.model.source.text
    .replace("(hand-empty))\n", "(hand-empty) (wiped ?x))\n")
    .replace("(:action put-down", "(:action wipe :parameters (?x) :precondition (clear ?x) :effect (wiped ?x)) $&");
  const [model, later] = [
    given,
    given.replace("(on-table ?x) (hand-empty))", "(on-table ?x) (hand-empty) (wiped ?x))"),
  ].map((text) => parseDomain(text));
  const world = new Simulator(model.domain);
  const random = new Random("stream");
  const shapes = Array.from({ length: SHAPES }, () => {
    const blocks = Array.from({ length: 5 + random.int(4) }, (_, i) => i);
    return [towersOf(blocks, random), towersOf(blocks, random)];
  });

  const counts = { slowCalls: 0, plans: 0, invalid: 0, steps: 0, achieved: 0, seconds: 0 };
  const search = embeddedPlanner();
  const counted = {
    name: "counted",
    prepare: (domain, setting) => (request) => {
      counts.slowCalls++;
      return search.prepare(domain, setting)(request);
    },
  };
  const knowledge = new midca.Knowledge(model);
  const agent = new Agent(blocksworld, {
    planner: planner ?? counted,
    slowPlanner: counted,
    world,
    knowledge,
    metaPlanner: "embedded",
  });
  for (let n = 0; n < length; n++) {
    if (n === length / 2) world.switchTo(later.domain);
    const names = random.shuffle(Array.from({ length: 11 }, (_, i) => `b${n}-${i}`));
    const [from, to] = random.pick(shapes).map((towers) => towers.map((tower) => tower.map((i) => names[i])));
    const all = [...from, ...towersOf(names.slice(8, 8 + random.int(4)), random)];
    const init = [...joints(all), ...all.flatMap((tower) => [`(on-table ${tower[0]})`, `(clear ${tower.at(-1)})`])];
    const text = `(define (problem p) (:domain blocksworld) (:objects ${all.flat().sort().join(" ")})
      (:init (hand-empty) ${random.shuffle(init).join(" ")}) (:goal (and ${random.shuffle(joints(to)).join(" ")})))`;
    const { problem } = parseProblem(text, model.domain);
    await agent.begin(problem);
    let result;
    while (!result) {
      const [phase, started] = [agent.phase, performance.now()];
      result = await agent.step();
      if (phase === "plan") counts.seconds += (performance.now() - started) / 1000;
      const { plan, world: state } = agent.state;
      if (agent.phase !== "act" || plan?.done !== 0 || plan.probe) continue;
      counts.plans++;
      counts.steps += plan.steps.length;
      if (!validatePlan(knowledge.model, { ...problem, init: state.atoms() }, plan.steps).valid) counts.invalid++;
    }
    counts.achieved += Number(result.stopped === "achieved");
  }
  return { ...counts, repairs: knowledge.repairs.map(({ change }) => change) };
}
