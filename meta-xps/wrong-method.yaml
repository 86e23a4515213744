version: 2
name: wrong-method
expectation: goal-gets-a-plan
priority: 2
explains: no-plan
nodes:
  unsuited:
    role: asserted
    text: the planner in use suits this task less than ?method may
    holds: (other-method ?method)
    facts: [(untried ?method)]
    causes: [planner-failed]
  planner-failed:
    role: pre-xp
    text: the planner gave up, or kept making invalid plans
    holds: (or (gave-up ?goal) (invalid-plans ?goal))
    causes: [no-plan]
  no-plan:
    role: pre-xp
    text: Plan found nothing for ?goal
    holds: (and (unplanned ?goal) (mental-state ?s))
goal:
  removes: unsuited
  achieve: [(replanned ?s)]
  helped:
    after: plan
    holds: (not (unplanned ?goal))
