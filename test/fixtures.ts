export const BLOCKS = `(define (domain blocks)
  (:requirements :strips)
  (:predicates (on ?x ?y) (down ?x) (clear ?x) (free) (held ?x))
  (:action lift :parameters (?x)
    :precondition (and (clear ?x) (down ?x) (free))
    :effect (and (not (down ?x)) (not (clear ?x)) (not (free)) (held ?x)))
  (:action drop :parameters (?x)
    :precondition (held ?x)
    :effect (and (not (held ?x)) (clear ?x) (free) (down ?x)))
  (:action stack :parameters (?x ?y)
    :precondition (and (held ?x) (clear ?y))
    :effect (and (not (held ?x)) (not (clear ?y)) (clear ?x) (free) (on ?x ?y)))
  (:action unstack :parameters (?x ?y)
    :precondition (and (on ?x ?y) (clear ?x) (free))
    :effect (and (held ?x) (clear ?y) (not (clear ?x)) (not (free)) (not (on ?x ?y)))))`;

/** Towers are written from the bottom up, a letter to a block. */
export function towers(from, to) {
  const stacked = (text) =>
    text.split(" ").flatMap((tower) => [...tower].slice(1).map((block, i) => `(on ${block} ${tower[i]})`));
  const ends = from.split(" ").map((tower) => `(down ${tower[0]}) (clear ${tower.at(-1)})`);
  return `(define (problem towers) (:domain blocks) (:objects ${[...from.replaceAll(" ", "")].join(" ")})
    (:init (free) ${ends.join(" ")} ${stacked(from).join(" ")}) (:goal (and ${stacked(to).join(" ")})))`;
}

/** One more pigeon than holes: relaxed reachability sees no obstacle, and the state space is huge. */
export const PIGEONS = `(define (domain pigeons) (:requirements :typing) (:types pigeon hole)
  (:predicates (out ?p - pigeon) (housed ?p - pigeon) (empty ?h - hole))
  (:action house :parameters (?p - pigeon ?h - hole) :precondition (and (out ?p) (empty ?h))
    :effect (and (housed ?p) (not (out ?p)) (not (empty ?h)))))`;

export function pigeons(holes) {
  const each = (count, write) => Array.from({ length: count }, (_, i) => write(i)).join(" ");
  return `(define (problem loft) (:domain pigeons)
    (:objects ${each(holes + 1, (i) => `p${i}`)} - pigeon ${each(holes, (i) => `h${i}`)} - hole)
    (:init ${each(holes + 1, (i) => `(out p${i})`)} ${each(holes, (i) => `(empty h${i})`)})
    (:goal (and ${each(holes + 1, (i) => `(housed p${i})`)})))`;
}

export function edit(text, from, to) {
  if (!text.includes(from)) throw new Error(`the text has no ${from}`);
  return text.replace(from, to);
}

/** A corridor r0 to r4. The last four actions are nature's. */
const CORRIDOR = `(define (domain corridor) (:requirements :adl)
  (:predicates (in ?r) (next ?a ?b) (shut ?r) (lit ?r) (dusty ?r))
  (:action go :parameters (?a ?b) :precondition (and (in ?a) (or (next ?a ?b) (next ?b ?a)) (not (shut ?b)))
    :effect (and (not (in ?a)) (in ?b)))
  (:action open :parameters (?r) :precondition (shut ?r) :effect (not (shut ?r)))
  (:action light :parameters (?r) :precondition (in ?r) :effect (lit ?r))
  (:action slam :parameters (?r) :effect (shut ?r))
  (:action snuff :parameters (?r) :effect (not (lit ?r)))
  (:action dust :parameters (?r) :effect (dusty ?r))
  (:action settle :parameters (?r) :effect (not (dusty ?r))))`;

export function corridor(goal, yaml = "", init = "") {
  return {
    "agent.pddl": CORRIDOR,
    "domain.yaml": `events: {slam: {seen: false}, snuff: {seen: false}, dust: {seen: false}, settle: {seen: false}}\n${yaml}`,
    "problems/p.pddl": `(define (problem p) (:domain corridor) (:objects r0 r1 r2 r3 r4)
      (:init (in r0) (next r0 r1) (next r1 r2) (next r2 r3) (next r3 r4) ${init}) (:goal (and ${goal})))`,
  };
}

/** Each lamp trips when its rival is lit too, so the two goals undo each other. */
export const DITHER = {
  "agent.pddl": `(define (domain lamps) (:requirements :adl) (:types lamp)
 (:predicates (on ?l - lamp) (rival ?a ?b - lamp))
 (:action light :parameters (?l - lamp) :precondition (not (on ?l)) :effect (on ?l))
 (:action trip :parameters (?a ?b - lamp) :precondition (and (on ?a) (on ?b) (rival ?a ?b)) :effect (not (on ?a))))`,
  "domain.yaml": `version: 1
events:
  trip: { seen: true, probability: 1 }`,
  "problems/two.pddl": `(define (problem two) (:domain lamps) (:objects a b - lamp) (:init (rival a b) (rival b a)) (:goal (and (on a) (on b))))`,
};
