; What the meta level can do to cognition. Each operator has a meta action of the same name.
; The words of expectations.yaml can be used as predicates. They start out as they are when a plan is made, and an
; operator that deletes one can undo a Meta-XP's node that holds it.
(define (domain metacognition)
  (:requirements :strips :typing :negative-preconditions :conditional-effects)
  (:types operator state goal method step fact agent)
  (:predicates
    (has-discrepancy ?s - state)
    (outdated ?op - operator)
    (suspected ?op - operator)
    (caused_discrepancy ?op - operator)
    (learned ?op - operator ?s - state)
    (verified ?op - operator ?s - state)
    (tested ?op - operator ?s - state)
    (lacks-plan ?s - state)
    (untested-model)
    (literals-unconfirmed)
    (evidence-changed)
    (operators-revised)
    (counts-outdated)
    (worth-replanning ?s - state)
    (replanned ?s - state)
    (untried ?m - method)
    (too-demanding ?g - goal)
    (suspended ?g - goal)
    (delegated ?g - goal)
    (was-dropped ?g - goal)
    (was-suspended ?g - goal)
    (was-given-up ?g - goal)
    (was-promoted ?g - goal)
    (was-demoted ?g - goal)
    (odds-unknown ?op - operator)
    (chance-allowed-for)
    (readings-trusted)
    (noise-unknown)
    (belief-outdated)
    (event-unknown)
    (cause-unknown)
    (words-lacking)
    (state-unreported)
    (methods-flawed)
    (rules-flawed)
    (things-untried)
    (duration-unknown ?op - operator)
    (is-stuck ?step - step)
    (timing-unknown))

  ; Table 2 of Cox et al., Computational Metacognition, with the cause that it removes.
  (:action perform-learning
    :parameters (?op - operator ?current-state - state)
    :precondition (and (has-discrepancy ?current-state) (outdated ?op) (caused_discrepancy ?op))
    :effect (and (learned ?op ?current-state) (not (outdated ?op)) (not (mispredicts ?op)) (not (misjudged ?op))))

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

  (:action allow-for-chance
    :effect (chance-allowed-for))

  (:action learn-odds
    :parameters (?op - operator)
    :precondition (and (chance-allowed-for) (odds-unknown ?op))
    :effect (not (odds-unknown ?op)))

  (:action learn-duration
    :parameters (?op - operator)
    :precondition (duration-unknown ?op)
    :effect (not (duration-unknown ?op)))

  (:action cancel-step
    :parameters (?step - step)
    :precondition (is-stuck ?step)
    :effect (not (is-stuck ?step)))

  (:action wait-and-see
    :precondition (timing-unknown)
    :effect (not (timing-unknown)))

  (:action doubt-readings
    :precondition (readings-trusted)
    :effect (and (evidence-changed) (not (readings-trusted))))

  (:action allow-for-noise
    :precondition (noise-unknown)
    :effect (not (noise-unknown)))

  (:action correct-belief
    :precondition (belief-outdated)
    :effect (not (belief-outdated)))

  (:action learn-event
    :precondition (event-unknown)
    :effect (not (event-unknown)))

  (:action keep-away
    :precondition (words-lacking)
    :effect (not (words-lacking)))

  (:action withhold-judgement
    :precondition (cause-unknown)
    :effect (not (cause-unknown)))

  (:action explore
    :parameters (?s - state)
    :precondition (lacks-plan ?s)
    :effect (and (worth-replanning ?s) (not (untested-model))))

  (:action run-experiments
    :precondition (literals-unconfirmed)
    :effect (and (evidence-changed) (not (literals-unconfirmed))))

  (:action fit-vocabulary
    :precondition (has-misfit)
    :effect (and (evidence-changed) (not (has-misfit))))

  (:action invent-state
    :precondition (state-unreported)
    :effect (and (evidence-changed) (not (state-unreported))))

  (:action revise-methods
    :precondition (methods-flawed)
    :effect (not (methods-flawed)))

  (:action revise-rules
    :precondition (rules-flawed)
    :effect (not (rules-flawed)))

  (:action try-new-things
    :precondition (things-untried)
    :effect (not (things-untried)))

  (:action fit-plans
    :precondition (misjudges-plans)
    :effect (not (misjudges-plans)))

  (:action revise-model
    :precondition (evidence-changed)
    :effect (operators-revised))

  (:action recount
    :precondition (counts-outdated)
    :effect (not (counts-outdated)))

  (:action change-method
    :parameters (?m - method ?s - state)
    :precondition (untried ?m)
    :effect (and (worth-replanning ?s) (not (other-method ?m))))

  (:action change-goal
    :parameters (?g - goal ?s - state)
    :precondition (too-demanding ?g)
    :effect (and (worth-replanning ?s) (not (generalisable ?g))))

  (:action replan
    :parameters (?s - state)
    :precondition (worth-replanning ?s)
    :effect (replanned ?s))

  (:action delegate
    :parameters (?g - goal)
    :precondition (suspended ?g)
    :effect (and (delegated ?g) (not (suspended ?g))))

  ; A problem's goal is given up by suspending it, so that the result can say why it is unmet. Any other is dropped.
  (:action drop-goal
    :parameters (?g - goal)
    :effect (and (was-dropped ?g) (not (pending ?g)) (not (current-goal ?g))
                 (when (not (standing ?g)) (was-given-up ?g))))

  (:action suspend-goal
    :parameters (?g - goal)
    :effect (and (was-suspended ?g) (not (pending ?g)) (not (current-goal ?g))
                 (when (standing ?g) (was-given-up ?g))))

  (:action promote-goal
    :parameters (?g - goal)
    :effect (and (was-promoted ?g) (not (outranked ?g))))

  (:action demote-goal
    :parameters (?g - goal)
    :effect (and (was-demoted ?g) (not (current-goal ?g)))))
