(define (domain kettle)
  (:requirements :strips :durative-actions :numeric-fluents)
  (:predicates (filled) (boiled)) (:functions (heat))
  (:durative-action boil
    :parameters ()
    :duration (= ?duration 4)
    :condition (at start (filled))
    :effect (and (increase (heat) (* #t 2)) (at end (boiled)))))
