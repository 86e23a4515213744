# A step that does nothing at all may have slipped, and can be tried again from the very same state.
version: 2
name: no-effect
expectation: discrepancy-is-explained
priority: 1
proposer: effects
prior: wrong-operator
explains: no-explanation
nodes:
  action-executed:
    role: asserted
    text: ?op was executed
    holds: (executed ?op)
    facts: [(suspected ?op)]
    causes: [nothing-happened]
  overstated:
    role: asserted
    text: the model of ?op promises too much
    holds: (mispredicts ?op)
    facts: [(outdated ?op)]
    causes: [nothing-happened, no-explanation]
  no-rival:
    role: asserted
    text: no other cause has been singled out
    holds: (not (operator-cleared))
    causes: [no-explanation]
  nothing-happened:
    role: pre-xp
    text: the step changed nothing
    holds: (and (no-effect) (mental-state ?s))
    facts: [(has-discrepancy ?s)]
  no-explanation:
    role: pre-xp
    text: Interpret found no explanation
    holds: (not (explained ?d))
goal:
  removes: overstated
  achieve: [(verified ?op ?s)]
