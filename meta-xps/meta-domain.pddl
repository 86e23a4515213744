; What the meta level can do to cognition. Each operator has a meta action of the same name.
(define (domain metacognition)
  (:requirements :strips :typing)
  (:types operator state)
  (:predicates
    (has-discrepancy ?s - state)
    (outdated ?op - operator)
    (suspected ?op - operator)
    (caused_discrepancy ?op - operator)
    (learned ?op - operator ?s - state)
    (verified ?op - operator ?s - state)
    (lacks-plan ?s - state)
    (explored ?s - state)
    (replanned ?s - state))

  ; Table 2 of Cox et al., Computational Metacognition.
  (:action perform-learning
    :parameters (?op - operator ?current-state - state)
    :precondition (and (has-discrepancy ?current-state) (outdated ?op) (caused_discrepancy ?op))
    :effect (learned ?op ?current-state))

  (:action gather-evidence
    :parameters (?op - operator)
    :precondition (suspected ?op)
    :effect (caused_discrepancy ?op))

  (:action verify-repair
    :parameters (?op - operator ?s - state)
    :precondition (learned ?op ?s)
    :effect (verified ?op ?s))

  (:action explore
    :parameters (?s - state)
    :precondition (lacks-plan ?s)
    :effect (explored ?s))

  (:action replan
    :parameters (?s - state)
    :precondition (explored ?s)
    :effect (replanned ?s)))
