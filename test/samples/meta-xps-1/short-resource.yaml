version: 1
name: short-resource
expectation: goal-gets-a-plan
priority: 1
explains: no-plan
nodes:
  too-specific:
    role: asserted
    text: ?goal asks for more than its end needs
    holds: (generalisable ?goal)
    facts: [(too-demanding ?goal)]
    causes: [shortage]
  shortage:
    role: pre-xp
    text: there would be a plan if a resource did not run out
    holds: (short-of-resource ?goal)
    causes: [no-plan]
  no-plan:
    role: pre-xp
    text: Plan found nothing for ?goal
    holds: (and (unplanned ?goal) (mental-state ?s))
goal:
  removes: too-specific
  achieve: [(replanned ?s)]
  helped:
    after: plan
    holds: (not (unplanned ?goal))
