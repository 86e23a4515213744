# Like poor-action-model, but the agent then goes and tries the repaired operator where its new rules say nothing.
version: 2
name: curiosity
expectation: discrepancy-is-explained
priority: 0.5
explains: surprise
nodes:
  incomplete-knowledge:
    role: asserted
    text: the model of ?op is incomplete
    holds: (mispredicts ?op)
    facts: [(outdated ?op), (caused_discrepancy ?op)]
    causes: [surprise]
  surprise:
    role: pre-xp
    text: a change has no explanation
    holds: (mental-state ?s)
    facts: [(has-discrepancy ?s)]
goal:
  removes: incomplete-knowledge
  achieve: [(tested ?op ?s)]
