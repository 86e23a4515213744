version: 2
name: unknown-rule
expectation: open-world-is-foreseen
priority: 1
proposer: step-rules
explains: symptom
nodes:
  cause:
    role: asserted
    text: the step does something else than the rules say, or needs something else
    facts: [(rules-flawed)]
    causes: [symptom]
  symptom:
    role: pre-xp
    text: other rules for it explain the steps better
    holds: (better-rules step-rules)
goal:
  removes: cause
