# The last resort: a planner that says that there is no plan may simply be wrong.
version: 2
name: mistaken-planner
expectation: goal-gets-a-plan
priority: -1
explains: no-plan
nodes:
  mistaken:
    role: asserted
    text: the planner in use may miss a plan that ?method finds
    holds: (other-method ?method)
    facts: [(untried ?method)]
    causes: [no-plan]
  no-plan:
    role: pre-xp
    text: Plan found nothing for ?goal
    holds: (and (unplanned ?goal) (mental-state ?s))
goal:
  removes: mistaken
  achieve: [(replanned ?s)]
  helped:
    after: plan
    holds: (not (unplanned ?goal))
