version: 1

# A variable that is not in a word's head stands for "some".
words:
  (refusal ?d): (and (discrepancy ?d) (= ?d refusal))
  (explained ?d): (and (discrepancy ?d) (= ?d change) (not (exists (?fact) (unexplained ?fact))))
  (unexplained ?fact): (and (surprise ?fact ?truth) (not (exists (?event) (accounts-for ?event ?fact))))
  (executed ?op): (last-step ?step ?op)
  (mispredicts ?op): (and (executed ?op) (last-step-mispredicted))
  (no-effect): >-
    (and (discrepancy change) (not (discrepancy refusal)) (not (discrepancy acceptance)) (last-step-changed-nothing))
  (no-verdict): (and (weighed ?fact) (not (exists (?cause) (verdict ?cause))))
  (operator-cleared): (and (weighed ?fact) (not (verdict wrong-operator)))
  (suspect ?op): (suspect-step ?step ?op)
  (has-misfit): (misfit ?word)
  (is-off-time): (off-time ?step ?elapsed ?expected)
  (is-mistimed): (mistimed ?op)
  (has-noise): (unsteady ?function)
  (misjudges-plans): (misjudged-plan ?name)
  (curious): (experiments-left ?n)
  (can-explore): (and (probes-left ?n) (> ?n 0))
  (is-dead): (died ?value)
  (is-surprised): (and (discrepancy ?d) (not (explained ?d)))

  (pending ?goal): (status ?goal pending)
  (achieved ?goal): (status ?goal achieved)
  (rejected ?goal): (status ?goal rejected)
  (unplanned ?goal): (status ?goal unplanned)
  (lost ?goal): (status ?goal lost)
  (suspended ?goal): (status ?goal suspended)
  (delegated ?goal): (status ?goal delegated)
  (in-conflict ?goal): (obstacle ?goal conflict)
  (gave-up ?goal): (obstacle ?goal search)
  (invalid-plans ?goal): (obstacle ?goal invalid-plans)
  (short-of-resource ?goal): (obstacle ?goal resource)
  (over-budget ?goal): (obstacle ?goal budget)
  (generalisable ?goal): >-
    (or (exists (?special ?general) (and (generalisation ?special ?general) (goal-predicate ?goal ?special)))
        (exists (?function ?bound) (and (settles-for ?function ?bound) (goal-function ?goal ?function))))
  (outranks ?goal ?other): >-
    (and (priority ?goal ?p) (priority ?other ?q) (benefit ?goal ?b) (benefit ?other ?c)
         (or (> ?p ?q) (and (= ?p ?q) (> ?b ?c))))
  (outranked ?goal): (and (pending ?goal) (pending ?other) (outranks ?other ?goal))

  # A goal done for another agent is given back, not passed on.
  (could-ask ?goal ?colleague): >-
    (and (status ?goal ?status) (colleague ?colleague)
         (not (declined ?goal ?colleague)) (not (exists (?agent) (requester ?goal ?agent))))
  (has-colleague ?goal): (could-ask ?goal ?colleague)
  (other-method ?method): (and (method ?method) (not (in-use ?method)) (not (given-up-on ?method)))
  (has-plan): (plan-length ?n)
  (idle): (and (not (has-plan)) (not (exists (?goal) (pending ?goal))))

  # For a persistent agent, going round the goals that its own patterns raise is its job.
  (should-be-over ?goal): (and (pending ?goal) (not (and (raised ?goal) (setting persistent true))))
  (undo-each-other ?goal ?other): (and (undid ?goal ?other ?n) (undid ?other ?goal ?m) (>= ?n 3) (>= ?m 3))
  (should-give-way ?goal ?other): >-
    (and (undo-each-other ?goal ?other) (should-be-over ?goal) (not (outranks ?goal ?other)))
  # Bad luck brings an agent back to a state too, so it takes many returns to call it a loop.
  (often-here ?n): (and (times-here ?n) (>= ?n 20))
  (going-in-circles): >-
    (and (often-here ?n) (exists (?patience ?goal) (and (setting patience ?patience) (> ?n ?patience) (should-be-over ?goal))))
  # A plan that still works may undo a goal on purpose.
  (getting-nowhere): >-
    (and (not (has-plan)) (not (in-open-world))
         (or (going-in-circles) (exists (?goal ?other) (should-give-way ?goal ?other))))

# Whenever `before` holds ahead of the mental action, `after` should hold behind it.
expectations:
  - name: world-is-understood
    before: (and)
    action: perceive
    after: (not (has-misfit))

  - name: readings-are-steady
    before: (and)
    action: perceive
    after: (not (has-noise))

  - name: discrepancy-is-explained
    before: (and (discrepancy ?d) (not (refusal ?d)) (not (in-open-world)))
    action: explain
    after: (explained ?d)

  - name: refusal-is-explained
    before: (and (refusal ?d) (not (in-open-world)))
    action: explain
    after: (explained ?d)

  - name: step-has-one-outcome
    before: (and)
    action: record-experience
    after: (not (slip-found))

  - name: list-is-foreseen
    before: (misjudged ?op)
    action: record-experience
    after: (not (misjudged ?op))

  - name: conditions-hold-in-time
    before: (and)
    action: record-experience
    after: (not (is-mistimed))

  - name: steps-keep-time
    before: (and)
    action: evaluate
    after: (not (is-off-time))

  - name: goal-gets-a-plan
    before: (and (not (has-plan)) (current-goal ?goal))
    action: plan
    after: (or (not (unplanned ?goal)) (in-conflict ?goal))

  # Anticipatory: it fails at Intend, before any plan is looked for.
  - name: goal-can-be-afforded
    before: (pending ?goal)
    action: intend
    after: (not (suspended ?goal))

  - name: plans-are-judged-rightly
    before: (and)
    action: evaluate
    after: (not (misjudges-plans))

  - name: work-makes-progress
    before: (and)
    action: evaluate
    after: (not (getting-nowhere))

  - name: open-world-is-foreseen
    before: (in-open-world)
    action: evaluate
    after: (or (not (is-surprised)) (is-dead))

  - name: life-goes-on
    before: (in-open-world)
    action: evaluate
    after: (not (is-dead))

opportunities:
  - name: time-to-recount
    action: evaluate
    when: (evidence-grown ?n)

  - name: time-to-invent
    action: evaluate
    when: (hidden-state-found)

  - name: time-to-check-methods
    action: evaluate
    when: (outdates-methods ?op)

  - name: time-to-test
    action: evaluate
    when: (and (curious) (not (exists (?goal) (pending ?goal))))

  - name: time-to-review-rules
    action: evaluate
    when: (and (rules-weighed ?n) (not (is-surprised)) (not (is-dead)))

  - name: time-to-experiment
    action: evaluate
    when: (in-open-world)
