# A durative step failed though its conditions held, or ended well though one of them did not.
version: 2
name: wrong-timing
expectation: conditions-hold-in-time
proposer: preconditions
prior: wrong-operator
explains: other-outcome
nodes:
  wrong-condition:
    role: asserted
    text: the model is wrong about what ?op needs
    facts: [(outdated ?op), (caused_discrepancy ?op)]
    causes: [other-outcome]
  other-outcome:
    role: pre-xp
    text: a running step did not fare as the model says
    holds: (and (mistimed ?op) (mental-state ?s))
    facts: [(has-discrepancy ?s)]
goal:
  removes: wrong-condition
  achieve: [(learned ?op ?s)]
