; The world names the objects, the facts and the goal.
(define (problem episode) (:domain minigrid) (:init) (:goal (and)))
