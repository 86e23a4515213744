(define (problem towers-4)
  (:domain blocksworld)
  (:objects a b c d e)
  (:init
    (hand-empty)
    (on-table a) (on e a) (clear e)
    (on-table b) (on d b) (clear d)
    (on-table c) (clear c))
  (:goal (and (on b a) (on c b) (on d e))))
