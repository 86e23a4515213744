; Plant protection (Cox et al., Computational Metacognition, section 4), as the gardener believes it to be.
(define (domain plant-protection)
  (:requirements :adl)
  (:types mapgrid gardener)
  (:predicates
    (agent-at ?pos - mapgrid)
    (native-at ?pos - mapgrid)
    (invasive-at ?pos - mapgrid)
    (sprayable ?pos - mapgrid)
    (warned ?who - gardener)
    ; ?b is the next cell from ?a in that direction.
    (adj_north ?a ?b - mapgrid)
    (adj_northeast ?a ?b - mapgrid)
    (adj_east ?a ?b - mapgrid)
    (adj_southeast ?a ?b - mapgrid)
    (adj_south ?a ?b - mapgrid)
    (adj_southwest ?a ?b - mapgrid)
    (adj_west ?a ?b - mapgrid)
    (adj_northwest ?a ?b - mapgrid))

  (:action move
    :parameters (?from ?to - mapgrid)
    :precondition (and
      (agent-at ?from)
      (or (adj_north ?from ?to) (adj_northeast ?from ?to) (adj_east ?from ?to) (adj_southeast ?from ?to)
          (adj_south ?from ?to) (adj_southwest ?from ?to) (adj_west ?from ?to) (adj_northwest ?from ?to)))
    :effect (and (not (agent-at ?from)) (agent-at ?to)))

  (:action spray
    :parameters (?to - mapgrid)
    :precondition (and (agent-at ?to) (sprayable ?to))
    :effect (and
      (not (native-at ?to))
      (not (invasive-at ?to))))

  (:action warn
    :parameters (?who - gardener)
    :precondition (not (warned ?who))
    :effect (warned ?who))

  ; What another gardener does, with a nozzle that reaches one cell.
  (:action spot-spray
    :parameters (?who - gardener ?pos - mapgrid)
    :precondition (not (warned ?who))
    :effect (and (not (native-at ?pos)) (not (invasive-at ?pos)))))
