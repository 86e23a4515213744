(define (problem towers-1)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (hand-empty)
    (on-table a) (on b a) (clear b)
    (on-table c) (clear c))
  (:goal (and (on b c) (on a b))))
