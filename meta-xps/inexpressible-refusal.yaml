# No condition tells the refused steps from those that were taken.
version: 2
name: inexpressible-refusal
expectation: refusal-is-explained
priority: -1
proposer: unexplained
prior: unexplained
explains: refused
nodes:
  missing-words:
    role: asserted
    text: the model has no words for what ?op needs
    holds: (and (verdict unexplained) (suspect ?op))
    facts: [(words-lacking)]
    causes: [no-rule]
  no-rule:
    role: internal
    text: no condition foresees the refusal
    causes: [refused]
  refused:
    role: pre-xp
    text: the world refused the step
    holds: (refusal ?d)
goal:
  removes: missing-words
