(define (domain lab)
  (:requirements :adl)
  (:predicates (sealed ?flask) (hot ?flask) (burst ?flask))

  (:action seal
    :parameters (?flask)
    :precondition (not (sealed ?flask))
    :effect (sealed ?flask))

  (:action unseal
    :parameters (?flask)
    :precondition (sealed ?flask)
    :effect (and))

  (:action heat
    :parameters (?flask)
    :precondition (not (hot ?flask))
    :effect (and (hot ?flask) (when (sealed ?flask) (burst ?flask)))))
