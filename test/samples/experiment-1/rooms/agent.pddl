; The agent does not know that a door must be open before it can walk through.
(define (domain rooms)
  (:requirements :strips)
  (:predicates (in ?room) (door ?a ?b) (opened ?a ?b))

  (:action open
    :parameters (?here ?there)
    :precondition (and (in ?here) (door ?here ?there))
    :effect (opened ?here ?there))

  (:action walk
    :parameters (?here ?there)
    :precondition (and (in ?here) (door ?here ?there))
    :effect (and (not (in ?here)) (in ?there))))
