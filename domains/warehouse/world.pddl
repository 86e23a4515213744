(define (domain warehouse)
  (:requirements :typing :durative-actions :numeric-fluents :timed-initial-literals)
  (:types robot crate place door)
  (:predicates
    (at ?r - robot ?p - place)
    (empty ?r - robot)
    (carrying ?r - robot ?c - crate)
    (crate-at ?c - crate ?p - place)
    (lane ?from ?to - place)
    (doorway ?d - door ?from ?to - place)
    (switch-at ?d - door ?p - place)
    (open ?d - door)
    (truck-at ?p - place)
    (shipped ?c - crate))
  (:functions (distance ?from ?to - place) (speed ?r - robot))

  (:durative-action drive
    :parameters (?r - robot ?from ?to - place)
    :duration (= ?duration (/ (distance ?from ?to) (speed ?r)))
    :condition (and (at start (at ?r ?from)) (over all (lane ?from ?to)))
    :effect (and (at start (not (at ?r ?from))) (at end (at ?r ?to))))

  ; A door is open only while a robot holds its switch, so one robot needs the other to get through.
  (:durative-action hold
    :parameters (?r - robot ?d - door ?p - place)
    :duration (= ?duration 6)
    :condition (and (at start (switch-at ?d ?p)) (over all (at ?r ?p)))
    :effect (and (at start (open ?d)) (at end (not (open ?d)))))

  (:durative-action pass
    :parameters (?r - robot ?d - door ?from ?to - place)
    :duration (= ?duration 3)
    :condition (and (at start (at ?r ?from)) (at start (doorway ?d ?from ?to)) (over all (open ?d)))
    :effect (and (at start (not (at ?r ?from))) (at end (at ?r ?to))))

  (:durative-action load
    :parameters (?r - robot ?c - crate ?p - place)
    :duration (= ?duration 4)
    :condition (and (at start (empty ?r)) (at start (crate-at ?c ?p)) (over all (at ?r ?p)))
    :effect (and (at start (not (empty ?r))) (at start (not (crate-at ?c ?p))) (at end (carrying ?r ?c))))

  (:durative-action ship
    :parameters (?r - robot ?c - crate ?p - place)
    :duration (= ?duration 2)
    :condition (and (at start (carrying ?r ?c)) (over all (at ?r ?p)) (over all (truck-at ?p)))
    :effect (and (at start (not (carrying ?r ?c))) (at end (empty ?r)) (at end (shipped ?c))))

  ; Not the robots' doing.
  (:action slam
    :parameters (?d - door)
    :precondition (open ?d)
    :effect (not (open ?d))))
