version: 2
name: too-strict-model
expectation: goal-gets-a-plan
explains: no-plan
nodes:
  untested-model:
    role: asserted
    text: the model may forbid or omit something that works
    facts: [(untested-model)]
    causes: [hidden-route]
  budget-left:
    role: asserted
    text: there are actions to spare for exploring
    holds: (can-explore)
    causes: [hidden-route]
  hidden-route:
    role: internal
    text: a way to the goal exists that the planner cannot see
    causes: [no-plan]
  no-plan:
    role: pre-xp
    text: Plan found nothing for ?goal
    holds: (and (unplanned ?goal) (mental-state ?s))
    facts: [(lacks-plan ?s)]
goal:
  removes: untested-model
  achieve: [(replanned ?s)]
  helped:
    after: plan
    holds: (not (unplanned ?goal))
