// Classical domains, written anew after those of the planning competitions, with generators of problems of any size.
import { towersOf } from "../scripts/plan-stream.mjs";

const range = (prefix, count) => Array.from({ length: Math.max(1, Math.round(count)) }, (_, i) => `${prefix}${i}`);
const typed = (types) => Object.entries(types).map(([type, names]) => `${names.join(" ")} - ${type}`);
const action = (name, parameters, needs, effects) =>
  `(:action ${name} :parameters (${parameters}) :precondition (and ${needs}) :effect (and ${effects}))`;
const domain = (name, types, predicates, ...actions) =>
  `(define (domain ${name}) (:requirements :strips :typing) (:types ${types}) (:predicates ${predicates}) ${actions.join("\n")})`;

const standing = (towers) =>
  towers.flatMap((tower) => tower.map((block, i) => (i ? `(on ${block} ${tower[i - 1]})` : `(on-table ${block})`)));

function gridOf(side) {
  const cells = range("c", side * side);
  const pairs = cells.flatMap((cell, i) => [
    (i + 1) % side && [cell, cells[i + 1]],
    cells[i + side] && [cell, cells[i + side]],
  ]);
  return { cells, roads: pairs.filter(Boolean).flatMap(([a, b]) => [`(road ${a} ${b})`, `(road ${b} ${a})`]) };
}

/** Each has its PDDL, and `make(size, random)`, which gives a problem's objects, facts and goals. `size` is about the number of goals. */
export const GROWING = {
  blocks: {
    pddl: domain(
      "blocks",
      "block",
      "(on ?x ?y - block) (on-table ?x - block) (clear ?x - block) (holding ?x - block) (hand-empty)",
      action(
        "pick-up",
        "?x - block",
        "(clear ?x) (on-table ?x) (hand-empty)",
        "(holding ?x) (not (clear ?x)) (not (on-table ?x)) (not (hand-empty))",
      ),
      action("put-down", "?x - block", "(holding ?x)", "(clear ?x) (on-table ?x) (hand-empty) (not (holding ?x))"),
      action(
        "stack",
        "?x ?y - block",
        "(holding ?x) (clear ?y)",
        "(on ?x ?y) (clear ?x) (hand-empty) (not (holding ?x)) (not (clear ?y))",
      ),
      action(
        "unstack",
        "?x ?y - block",
        "(on ?x ?y) (clear ?x) (hand-empty)",
        "(holding ?x) (clear ?y) (not (on ?x ?y)) (not (clear ?x)) (not (hand-empty))",
      ),
    ),
    make(size, random) {
      const block = range("b", size / 2 + 2);
      const from = towersOf(block, random);
      const tops = from.map((tower) => `(clear ${tower.at(-1)})`);
      return [typed({ block }), ["(hand-empty)", ...standing(from), ...tops], standing(towersOf(block, random))];
    },
  },
  gripper: {
    pddl: domain(
      "gripper",
      "room ball hand",
      "(robot-at ?r - room) (at ?b - ball ?r - room) (free ?h - hand) (carries ?h - hand ?b - ball)",
      action("move", "?from ?to - room", "(robot-at ?from)", "(robot-at ?to) (not (robot-at ?from))"),
      action(
        "pick",
        "?b - ball ?r - room ?h - hand",
        "(at ?b ?r) (robot-at ?r) (free ?h)",
        "(carries ?h ?b) (not (at ?b ?r)) (not (free ?h))",
      ),
      action(
        "drop",
        "?b - ball ?r - room ?h - hand",
        "(carries ?h ?b) (robot-at ?r)",
        "(at ?b ?r) (free ?h) (not (carries ?h ?b))",
      ),
    ),
    make(size, random) {
      const [room, ball] = [range("r", 2 + size / 25), range("b", size)];
      const placed = () => ball.map((each) => `(at ${each} ${random.pick(room)})`);
      return [
        typed({ room, ball, hand: ["left", "right"] }),
        ["(robot-at r0) (free left) (free right)", ...placed()],
        placed(),
      ];
    },
  },
  logistics: {
    pddl: domain(
      "logistics",
      "truck plane - vehicle vehicle package - thing airport - place place city",
      "(at ?x - thing ?p - place) (in ?x - package ?v - vehicle) (in-city ?p - place ?c - city)",
      action("load", "?x - package ?v - vehicle ?p - place", "(at ?x ?p) (at ?v ?p)", "(in ?x ?v) (not (at ?x ?p))"),
      action("unload", "?x - package ?v - vehicle ?p - place", "(in ?x ?v) (at ?v ?p)", "(at ?x ?p) (not (in ?x ?v))"),
      action(
        "drive",
        "?t - truck ?from ?to - place ?c - city",
        "(at ?t ?from) (in-city ?from ?c) (in-city ?to ?c)",
        "(at ?t ?to) (not (at ?t ?from))",
      ),
      action("fly", "?v - plane ?from ?to - airport", "(at ?v ?from)", "(at ?v ?to) (not (at ?v ?from))"),
    ),
    make(size, random) {
      const city = range("c", 2 + size / 10);
      const [airport, place, truck] = ["a", "p", "t"].map((prefix) => range(prefix, city.length));
      const [plane, parcels] = [range("v", 1 + size / 40), range("x", size)];
      const placed = () => parcels.map((each) => `(at ${each} ${random.pick([...airport, ...place])})`);
      const towns = city.map(
        (c, i) => `(in-city a${i} ${c}) (in-city p${i} ${c}) (at t${i} ${random.pick([airport[i], place[i]])})`,
      );
      const planes = plane.map((each) => `(at ${each} ${random.pick(airport)})`);
      return [
        typed({ city, airport, place, truck, plane, package: parcels }),
        [...towns, ...planes, ...placed()],
        placed(),
      ];
    },
  },
  ferry: {
    pddl: domain(
      "ferry",
      "car port",
      "(ferry-at ?p - port) (at ?c - car ?p - port) (aboard ?c - car) (empty)",
      action("sail", "?from ?to - port", "(ferry-at ?from)", "(ferry-at ?to) (not (ferry-at ?from))"),
      action(
        "board",
        "?c - car ?p - port",
        "(at ?c ?p) (ferry-at ?p) (empty)",
        "(aboard ?c) (not (at ?c ?p)) (not (empty))",
      ),
      action("debark", "?c - car ?p - port", "(aboard ?c) (ferry-at ?p)", "(at ?c ?p) (empty) (not (aboard ?c))"),
    ),
    make(size, random) {
      const [port, car] = [range("p", 3 + size / 5), range("c", size)];
      const placed = () => car.map((each) => `(at ${each} ${random.pick(port)})`);
      return [typed({ port, car }), ["(ferry-at p0) (empty)", ...placed()], placed()];
    },
  },
  lift: {
    pddl: domain(
      "lift",
      "person floor",
      "(lift-at ?f - floor) (waits ?p - person ?f - floor) (wants ?p - person ?f - floor) (inside ?p - person) (served ?p - person) (above ?a ?b - floor)",
      action("up", "?from ?to - floor", "(lift-at ?from) (above ?to ?from)", "(lift-at ?to) (not (lift-at ?from))"),
      action("down", "?from ?to - floor", "(lift-at ?from) (above ?from ?to)", "(lift-at ?to) (not (lift-at ?from))"),
      action("board", "?p - person ?f - floor", "(lift-at ?f) (waits ?p ?f)", "(inside ?p) (not (waits ?p ?f))"),
      action(
        "depart",
        "?p - person ?f - floor",
        "(lift-at ?f) (inside ?p) (wants ?p ?f)",
        "(served ?p) (not (inside ?p))",
      ),
    ),
    make(size, random) {
      const [floor, person] = [range("f", 3 + size / 2), range("p", size)];
      const heights = floor.flatMap((high, i) => floor.slice(0, i).map((low) => `(above ${high} ${low})`));
      const wishes = person.map(
        (each) => `(waits ${each} ${random.pick(floor)}) (wants ${each} ${random.pick(floor)})`,
      );
      return [
        typed({ floor, person }),
        ["(lift-at f0)", ...heights, ...wishes],
        person.map((each) => `(served ${each})`),
      ];
    },
  },
  "visit-all": {
    pddl: domain(
      "visit-all",
      "cell",
      "(at ?c - cell) (road ?a ?b - cell) (visited ?c - cell)",
      action("move", "?from ?to - cell", "(at ?from) (road ?from ?to)", "(at ?to) (visited ?to) (not (at ?from))"),
    ),
    make(size, random) {
      const { cells, roads } = gridOf(Math.round(Math.sqrt(4 * size)));
      const wanted = random
        .shuffle(cells)
        .slice(0, size)
        .map((cell) => `(visited ${cell})`);
      return [typed({ cell: cells }), [`(at ${random.pick(cells)})`, ...roads], wanted];
    },
  },
  "sliding-tiles": {
    pddl: domain(
      "sliding-tiles",
      "tile cell",
      "(at ?t - tile ?c - cell) (blank ?c - cell) (road ?a ?b - cell)",
      action(
        "slide",
        "?t - tile ?from ?to - cell",
        "(at ?t ?from) (blank ?to) (road ?from ?to)",
        "(at ?t ?to) (blank ?from) (not (at ?t ?from)) (not (blank ?to))",
      ),
    ),
    make(size, random) {
      const { cells, roads } = gridOf(4);
      const tile = range("t", 3 + size / 10);
      const placed = (places) => places.map((cell, i) => (tile[i] ? `(at ${tile[i]} ${cell})` : `(blank ${cell})`));
      return [
        typed({ tile, cell: cells }),
        [...roads, ...placed(random.shuffle(cells))],
        placed(random.shuffle(cells)).slice(0, tile.length),
      ];
    },
  },
};

/** The text of one problem. */
export function growingProblem(name, size, random) {
  const [objects, facts, goals] = GROWING[name].make(size, random);
  return `(define (problem p) (:domain ${name}) (:objects ${objects.join(" ")})
    (:init ${facts.join(" ")}) (:goal (and ${random.shuffle(goals).join(" ")})))`;
}
