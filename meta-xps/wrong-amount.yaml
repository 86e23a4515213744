# The form of poor-action-model for a number. Each surprise is a cause of its own, since one that is dismissed as an
# exception may turn out to have been the first of a new rate.
version: 2
name: wrong-amount
expectation: discrepancy-is-explained
priority: 0.5
proposer: amounts
prior: wrong-operator
explains: no-explanation
nodes:
  action-executed:
    role: asserted
    text: ?op was executed
    holds: (executed ?op)
    facts: [(caused_discrepancy ?op)]
    causes: [wrong-forecast]
  wrong-update:
    role: asserted
    text: the model is wrong about what ?op does to ?fluent
    holds: (and (mispredicts ?op) (mental-state ?s))
    facts: [(outdated ?op)]
    causes: [wrong-forecast]
  no-rival:
    role: asserted
    text: no other agent was nearby, and no other cause has been singled out
    holds: (and (not (other-agent-nearby)) (not (operator-cleared)))
    causes: [no-explanation]
  wrong-forecast:
    role: internal
    text: it worked out the wrong value
    causes: [off-value, no-explanation]
  off-value:
    role: pre-xp
    text: ?fluent is ?seen, where ?expected was expected
    holds: (and (off-value ?fluent ?seen ?expected) (mental-state ?s))
    facts: [(has-discrepancy ?s)]
  no-explanation:
    role: pre-xp
    text: Interpret found no explanation
    holds: (not (explained ?d))
goal:
  removes: wrong-update
  achieve: [(learned ?op ?s)]
