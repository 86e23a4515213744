import { join } from "node:path";
import { ROOT, read } from "../helpers.js";

const WAREHOUSE = join(ROOT, "domains/warehouse");
export const warehouse = (file) => read(WAREHOUSE, file);

/** A pot can be fired only while the kiln burns, so two steps must overlap. */
export const KILN = `(define (domain kiln) (:requirements :typing :durative-actions :numeric-fluents :timed-initial-literals)
  (:types pot)
  (:predicates (cold) (hot) (raw ?p - pot) (fired ?p - pot) (sold ?p - pot) (market))
  (:functions (size ?p - pot) (wood))
  (:durative-action burn :parameters ()
    :duration (= ?duration 10)
    :condition (and (at start (cold)) (at start (>= (wood) 1)))
    :effect (and (at start (not (cold))) (at start (hot)) (at start (decrease (wood) 1)) (at end (not (hot))) (at end (cold))))
  (:durative-action fire :parameters (?p - pot)
    :duration (= ?duration (* 2 (size ?p)))
    :condition (and (at start (raw ?p)) (over all (hot)))
    :effect (and (at start (not (raw ?p))) (at end (fired ?p))))
  (:durative-action sell :parameters (?p - pot)
    :duration (= ?duration 1)
    :condition (and (at start (fired ?p)) (at end (market)))
    :effect (at end (sold ?p))))`;

export const pots = (init = "(market)", goal = "(and (sold cup) (sold jug))") =>
  `(define (problem pots) (:domain kiln) (:objects cup jug - pot)
  (:init (cold) (raw cup) (raw jug) (= (size cup) 1) (= (size jug) 3) (= (wood) 3) ${init}) (:goal ${goal}))`;
