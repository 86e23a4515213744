# After section 2.2 of Cox et al., Computational Metacognition.
version: 2
name: too-much-to-do
expectation: goal-can-be-afforded
explains: set-aside
nodes:
  own-goal:
    role: asserted
    text: ?goal is this agent's alone to meet
    holds: (suspended ?goal)
    facts: [(suspended ?goal)]
    causes: [will-fail]
  help-at-hand:
    role: asserted
    text: there is a colleague who has not been asked
    holds: (has-colleague ?goal)
    causes: [will-fail]
  will-fail:
    role: internal
    text: planning for all goals would fail needlessly
    causes: [set-aside]
  set-aside:
    role: pre-xp
    text: Intend suspended ?goal for lack of means
    holds: (or (short-of-resource ?goal) (over-budget ?goal))
goal:
  removes: own-goal
  achieve: [(delegated ?goal)]
  helped:
    after: plan
    holds: (not (suspended ?goal))
