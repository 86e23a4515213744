; As far as anyone can see, zeroing a scale does nothing.
(define (domain lab)
  (:requirements :strips :typing :negative-preconditions)
  (:types scale bench sample)
  (:predicates (on ?s - scale ?b - bench) (at ?x - sample ?b - bench) (weighed ?x - sample))

  (:action zero
    :parameters (?s - scale))

  (:action carry
    :parameters (?s - scale ?from ?to - bench)
    :precondition (and (on ?s ?from) (not (on ?s ?to)))
    :effect (and (not (on ?s ?from)) (on ?s ?to)))

  (:action weigh
    :parameters (?s - scale ?x - sample ?b - bench)
    :precondition (and (on ?s ?b) (at ?x ?b))
    :effect (weighed ?x)))
