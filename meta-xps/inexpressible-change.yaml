# No edit is worth its bits. A false rule would do more harm than none.
version: 2
name: inexpressible-change
expectation: discrepancy-is-explained
priority: -1
proposer: unexplained
prior: unexplained
explains: no-explanation
nodes:
  missing-words:
    role: asserted
    text: the model has no words for what decides this
    holds: (verdict unexplained)
    facts: [(words-lacking)]
    causes: [no-rule]
  no-rule:
    role: internal
    text: no rule foresees the outcome
    causes: [no-explanation]
  no-explanation:
    role: pre-xp
    text: Interpret found no explanation
    holds: (not (explained ?d))
goal:
  removes: missing-words
