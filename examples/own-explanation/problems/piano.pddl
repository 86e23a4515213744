(define (problem piano) (:domain removals)
  (:objects m1 m2 m3 - mover piano sofa desk - load)
  (:init)
  (:goal (and (moved piano) (moved sofa) (moved desk))))
