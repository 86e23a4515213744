; Block b has to be taken from c, which none of the agent's methods does.
(define (problem buried)
  (:domain blocksworld-htn)
  (:objects a b c d)
  (:htn :ordered-subtasks (and (put-on b d) (put-on a b)))
  (:init
    (hand-empty)
    (on-table c) (on b c) (on a b) (clear a)
    (on-table d) (clear d))
  (:goal (and (on b d) (on a b))))
