# The new method is a short loop, or comes from a plan that the operators alone give.
version: 2
name: missing-method
expectation: goal-gets-a-plan
proposer: missing-method
priority: 3
explains: no-plan
nodes:
  flawed-methods:
    role: asserted
    text: "no method fits, and ?m would"
    holds: (method-fault missing-method ?m)
    facts: [(methods-flawed)]
    causes: [no-decomposition]
  no-decomposition:
    role: internal
    text: "a task comes up that nothing can be done about"
    causes: [no-plan]
  no-plan:
    role: pre-xp
    text: Plan found nothing for ?goal
    holds: (unplanned ?goal)
goal:
  removes: flawed-methods
  helped:
    after: plan
    holds: (not (unplanned ?goal))
