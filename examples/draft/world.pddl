; What is true. The agent can only try steps in it.
(define (domain post)
  (:requirements :strips :typing :negative-preconditions)
  (:types room parcel)
  (:predicates
    (in ?r - room)
    (door ?a ?b - room)
    (locked ?r - room)
    (lies ?p - parcel ?r - room)
    (carrying ?p - parcel)
    (hands-free))

  (:action walk
    :parameters (?from ?to - room)
    :precondition (and (in ?from) (door ?from ?to) (not (locked ?to)))
    :effect (and (not (in ?from)) (in ?to)))

  (:action pickup
    :parameters (?p - parcel ?r - room)
    :precondition (and (in ?r) (lies ?p ?r) (hands-free))
    :effect (and (carrying ?p) (not (lies ?p ?r)) (not (hands-free))))

  (:action drop
    :parameters (?p - parcel ?r - room)
    :precondition (and (in ?r) (carrying ?p))
    :effect (and (lies ?p ?r) (not (carrying ?p)) (hands-free))))
