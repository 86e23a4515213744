# After Figure 2 of Cox et al., Computational Metacognition.
version: 2
name: poor-action-model
expectation: discrepancy-is-explained
proposer: [effects, preconditions]
prior: wrong-operator
explains: no-explanation
nodes:
  action-executed:
    role: asserted
    text: ?op was executed
    holds: (executed ?op)
    facts: [(caused_discrepancy ?op)]
    causes: [unforeseen-outcome]
  incomplete-knowledge:
    role: asserted
    text: the model of ?op is incomplete
    holds: (mispredicts ?op)
    facts: [(outdated ?op)]
    causes: [unforeseen-outcome]
  no-other-agent:
    role: asserted
    text: no other agent was nearby
    holds: (not (other-agent-nearby))
    causes: [no-known-cause]
  no-rival:
    role: asserted
    text: no other cause has been singled out
    holds: (not (operator-cleared))
    causes: [no-known-cause]
  unforeseen-outcome:
    role: internal
    text: ?op did what the model does not foresee
    causes: [discrepancy, no-known-cause]
  no-known-cause:
    role: internal
    text: no known cause fits
    causes: [no-explanation]
  discrepancy:
    role: pre-xp
    text: there is a discrepancy
    holds: (and (discrepancy ?d) (mental-state ?s))
    facts: [(has-discrepancy ?s)]
  no-explanation:
    role: pre-xp
    text: Interpret found no explanation
    holds: (and (at-phase interpret) (not (explained ?d)))
goal:
  removes: incomplete-knowledge
  achieve: [(learned ?op ?s)]
