# A change that was out of sight may be the doing of an earlier step.
version: 2
name: unseen-effect
expectation: discrepancy-is-explained
priority: -1
proposer: effects
prior: wrong-operator
explains: no-explanation
nodes:
  incomplete-knowledge:
    role: asserted
    text: the model of ?op is incomplete
    holds: (and (verdict wrong-operator) (suspect ?op) (exists (?fact) (and (weighed ?fact) (changed-unseen ?fact))))
    facts: [(outdated ?op), (caused_discrepancy ?op)]
    causes: [late-surprise]
  late-surprise:
    role: internal
    text: what it did came into sight only later
    causes: [no-explanation]
  no-explanation:
    role: pre-xp
    text: Interpret found no explanation
    holds: (and (not (explained ?d)) (mental-state ?s))
    facts: [(has-discrepancy ?s)]
goal:
  removes: incomplete-knowledge
  achieve: [(learned ?op ?s)]
