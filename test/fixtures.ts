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
