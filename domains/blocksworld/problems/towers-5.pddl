(define (problem towers-5)
  (:domain blocksworld)
  (:objects a b c d e f)
  (:init
    (hand-empty)
    (on-table f) (on c f) (clear c)
    (on-table e) (on b e) (on a b) (clear a)
    (on-table d) (clear d))
  (:goal (and (on b a) (on c b) (on d c) (on e d) (on f e))))
