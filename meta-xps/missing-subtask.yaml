version: 2
name: missing-subtask
expectation: goal-gets-a-plan
proposer: missing-subtask
priority: 3
explains: no-plan
nodes:
  flawed-methods:
    role: asserted
    text: "the method ?m lacks a subtask"
    holds: (method-fault missing-subtask ?m)
    facts: [(methods-flawed)]
    causes: [no-decomposition]
  no-decomposition:
    role: internal
    text: "?m leaves undone something that a later step or the goal needs"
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
