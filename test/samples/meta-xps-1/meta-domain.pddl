; What the meta level can do to cognition. Each operator has a meta action of the same name.
(define (domain metacognition)
  (:requirements :strips :typing)
  (:types operator state goal method)
  (:predicates
    (has-discrepancy ?s - state)
    (outdated ?op - operator)
    (suspected ?op - operator)
    (caused_discrepancy ?op - operator)
    (learned ?op - operator ?s - state)
    (verified ?op - operator ?s - state)
    (tested ?op - operator ?s - state)
    (lacks-plan ?s - state)
    (worth-replanning ?s - state)
    (replanned ?s - state)
    (untried ?m - method)
    (too-demanding ?g - goal)
    (suspended ?g - goal)
    (delegated ?g - goal))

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

  (:action test-repair
    :parameters (?op - operator ?s - state)
    :precondition (learned ?op ?s)
    :effect (tested ?op ?s))

  (:action explore
    :parameters (?s - state)
    :precondition (lacks-plan ?s)
    :effect (worth-replanning ?s))

  (:action change-method
    :parameters (?m - method ?s - state)
    :precondition (untried ?m)
    :effect (worth-replanning ?s))

  (:action change-goal
    :parameters (?g - goal ?s - state)
    :precondition (too-demanding ?g)
    :effect (worth-replanning ?s))

  (:action replan
    :parameters (?s - state)
    :precondition (worth-replanning ?s)
    :effect (replanned ?s))

  (:action delegate
    :parameters (?g - goal)
    :precondition (suspended ?g)
    :effect (delegated ?g)))
