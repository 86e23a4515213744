; The blocks world with task networks, as MIDCA plans it. The agent's methods have a gap: none takes a block from another.
(define (domain blocksworld-htn)
  (:requirements :hierarchy :method-preconditions :negative-preconditions :equality)
  (:predicates (on ?x ?y) (on-table ?x) (clear ?x) (holding ?x) (hand-empty))

  (:task put-on :parameters (?x ?y))
  (:task uncover :parameters (?x))
  (:task grasp :parameters (?x))

  (:method already-on
    :parameters (?x ?y)
    :task (put-on ?x ?y)
    :precondition (on ?x ?y))

  (:method dig-and-stack
    :parameters (?x ?y)
    :task (put-on ?x ?y)
    :precondition (not (on ?x ?y))
    :ordered-subtasks (and (uncover ?y) (uncover ?x) (grasp ?x) (stack ?x ?y)))

  (:method already-clear
    :parameters (?x)
    :task (uncover ?x)
    :precondition (clear ?x))

  (:method lift-off
    :parameters (?x ?top)
    :task (uncover ?x)
    :precondition (on ?top ?x)
    :ordered-subtasks (and (uncover ?top) (unstack ?top ?x) (put-down ?top)))

  (:method from-table
    :parameters (?x)
    :task (grasp ?x)
    :ordered-subtasks (pick-up ?x))

  (:action pick-up
    :parameters (?x)
    :precondition (and (clear ?x) (on-table ?x) (hand-empty))
    :effect (and (holding ?x) (not (clear ?x)) (not (on-table ?x)) (not (hand-empty))))

  (:action put-down
    :parameters (?x)
    :precondition (holding ?x)
    :effect (and (on-table ?x) (clear ?x) (hand-empty) (not (holding ?x))))

  (:action stack
    :parameters (?x ?y)
    :precondition (and (holding ?x) (clear ?y))
    :effect (and (on ?x ?y) (clear ?x) (hand-empty) (not (holding ?x)) (not (clear ?y))))

  (:action unstack
    :parameters (?x ?y)
    :precondition (and (on ?x ?y) (clear ?x) (hand-empty))
    :effect (and (holding ?x) (clear ?y) (not (on ?x ?y)) (not (clear ?x)) (not (hand-empty))))

  ; A child's doing, not the builder's.
  (:action meddle
    :parameters (?x ?y)
    :precondition (and (on-table ?x) (clear ?x) (clear ?y) (not (= ?x ?y)))
    :effect (and (on ?x ?y) (not (on-table ?x)) (not (clear ?y)))))
