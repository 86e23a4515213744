# Whenever `before` holds ahead of the mental action, `after` should hold behind it.
version: 1
expectations:
  - name: discrepancy-is-explained
    before: (and (discrepancy ?d) (not (refusal ?d)))
    action: explain
    after: (explained ?d)

  - name: refusal-is-explained
    before: (refusal ?d)
    action: explain
    after: (explained ?d)

  - name: goal-gets-a-plan
    before: (and (not (has-plan)) (current-goal ?goal))
    action: plan
    after: (or (not (unplanned ?goal)) (in-conflict ?goal))

  # Anticipatory: it fails at Intend, before any plan is looked for.
  - name: goal-can-be-afforded
    before: (pending ?goal)
    action: intend
    after: (not (suspended ?goal))
