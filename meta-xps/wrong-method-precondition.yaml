version: 2
name: wrong-method-precondition
expectation: goal-gets-a-plan
proposer: wrong-method-precondition
priority: 3
explains: no-plan
nodes:
  flawed-methods:
    role: asserted
    text: "the method ?m has a precondition that it does not need, or lacks one"
    holds: (method-fault wrong-method-precondition ?m)
    facts: [(methods-flawed)]
    causes: [no-decomposition]
  no-decomposition:
    role: internal
    text: "?m is not used where it should be, or is tried in vain"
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
