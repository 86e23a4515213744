; What is true. The robot never reads this file.
(define (domain courier)
  (:requirements :strips :typing)
  (:types room parcel)
  (:predicates
    (robot-in ?r - room) (door ?a ?b - room) (lit ?r - room)
    (parcel-in ?p - parcel ?r - room) (carrying ?p - parcel) (hands-free))

  (:action walk
    :parameters (?from ?to - room)
    :precondition (and (robot-in ?from) (door ?from ?to))
    :effect (and (robot-in ?to) (not (robot-in ?from))))

  (:action switch-on
    :parameters (?r - room)
    :precondition (robot-in ?r)
    :effect (lit ?r))

  (:action pick-up
    :parameters (?p - parcel ?r - room)
    :precondition (and (robot-in ?r) (parcel-in ?p ?r) (hands-free) (lit ?r))
    :effect (and (carrying ?p) (not (parcel-in ?p ?r)) (not (hands-free))))

  (:action put-down
    :parameters (?p - parcel ?r - room)
    :precondition (and (robot-in ?r) (carrying ?p))
    :effect (and (parcel-in ?p ?r) (hands-free) (not (carrying ?p)))))
