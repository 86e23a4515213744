(define (problem towers-3)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (hand-empty)
    (on-table a) (on b a) (on c b) (on d c) (clear d))
  (:goal (and (on a c) (on d a) (on b d))))
