; Once a is off b, the child puts e on c.
(define (problem meddled)
  (:domain blocksworld-htn)
  (:objects a b c d e)
  (:htn :ordered-subtasks (and (put-on c b) (put-on d c)))
  (:init
    (hand-empty)
    (on-table b) (on a b) (clear a)
    (on-table c) (clear c)
    (on-table d) (clear d)
    (on-table e) (clear e))
  (:goal (and (on c b) (on d c))))
