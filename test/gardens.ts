import { atom, parseDomain, parseProblem, State } from "../src/index.js";
import { Dynamics } from "../src/logic/dynamics.js";
import { parseStep } from "../src/logic/step.js";
import { Universe } from "../src/logic/universe.js";
import { GARDEN, read } from "./helpers.js";

export const BELIEVED = read(GARDEN, "agent.pddl");
export const EIGHT = read(GARDEN, "world.pddl");

const blast = (condition) => EIGHT.replace(/\(when \(or [\s\S]*?\)\)\n/, `(when ${condition}\n`);
export const FOUR = blast("(or (adj_north ?to ?pos) (adj_east ?to ?pos) (adj_south ?to ?pos) (adj_west ?to ?pos))");
export const TWO_EAST = blast("(exists (?m - mapgrid) (and (adj_east ?to ?m) (adj_east ?m ?pos)))");

const empty = parseProblem(read(GARDEN, "problems/figure-3.pddl"), parseDomain(EIGHT).domain).problem;
const ground = empty.init.filter(({ predicate }) => !/native|invasive/.test(predicate));
const cells = ground.filter(({ predicate }) => predicate === "sprayable").map(({ args }) => args[0]);

export function randomGarden(random, natives = 6, invasives = 4) {
  const plants = random
    .shuffle(cells)
    .slice(0, natives + invasives)
    .map((cell, i) => atom(i < natives ? "native-at" : "invasive-at", cell));
  const goals = plants.map((plant, i) => (i < natives ? plant : { kind: "not", body: plant }));
  return { ...empty, init: [...ground, ...plants], goal: { kind: "and", parts: goals } };
}

/** What a model says that spraying kills, from every cell of a garden full of both kinds of plant. */
export function kills(domain) {
  const dynamics = new Dynamics(domain, new Universe(domain, empty.objects));
  const full = State.of([
    ...ground,
    ...cells.flatMap((cell) => [`(native-at ${cell})`, `(invasive-at ${cell})`, `(agent-at ${cell})`]),
  ]);
  return cells.map((cell) =>
    full
      .changeTo(dynamics.next(full, parseStep(`(spray ${cell})`)))
      .deleted.toSorted()
      .join(" "),
  );
}
