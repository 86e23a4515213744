; The world supplies everything, and there is no goal.
(define (problem life) (:domain crafter) (:init) (:goal (and)))
