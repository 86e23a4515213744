/** `reach` calls itself first, and `deliver` leaves it to its subtasks to say where the parcel is. */
export const POST = `(define (domain post) (:requirements :typing :hierarchy :negative-preconditions)
  (:types house parcel)
  (:predicates (at ?h - house) (road ?a ?b - house) (lies ?p - parcel ?h - house) (has ?p - parcel))
  (:task deliver :parameters (?p - parcel ?to - house))
  (:task reach :parameters (?h - house))
  (:method fetch :parameters (?p - parcel ?from ?to - house) :task (deliver ?p ?to)
    :precondition (not (lies ?p ?to))
    :subtasks (and (t2 (take ?p ?from)) (t1 (reach ?from)) (t3 (reach ?to)) (t4 (leave ?p ?to)))
    :ordering (and (< t1 t2) (t2 < t3) (< t3 t4)))
  (:method stay :parameters (?h - house) :task (reach ?h) :precondition (at ?h) :subtasks ())
  (:method via :parameters (?a ?b - house) :task (reach ?b) :ordered-subtasks (and (reach ?a) (walk ?a ?b)))
  (:action walk :parameters (?a ?b - house) :precondition (and (at ?a) (road ?a ?b)) :effect (and (not (at ?a)) (at ?b)))
  (:action take :parameters (?p - parcel ?h - house) :precondition (and (at ?h) (lies ?p ?h)) :effect (and (has ?p) (not (lies ?p ?h))))
  (:action leave :parameters (?p - parcel ?h - house) :precondition (and (at ?h) (has ?p)) :effect (and (lies ?p ?h) (not (has ?p)))))`;

export const round = (network = ":ordered-subtasks (deliver box c)", more = "") =>
  `(define (problem round) (:domain post) (:objects a b c far - house box tin - parcel) (:htn ${network})
  (:init (at a) (road a b) (road b a) (road b c) (road c b) (lies box a) (lies tin a)) ${more})`;

export const PLAN = `==>
0 take box a
1 walk a b
2 walk b c
3 leave box c
root 4
4 deliver box c -> fetch 5 0 6 3
5 reach a -> stay
6 reach c -> via 7 2
7 reach b -> via 8 1
8 reach a -> stay
<==`;
