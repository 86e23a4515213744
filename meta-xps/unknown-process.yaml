version: 2
name: unknown-process
expectation: open-world-is-foreseen
proposer: processes
explains: symptom
nodes:
  cause:
    role: asserted
    text: a value changes by itself, for a reason that the model lacks
    facts: [(rules-flawed)]
    causes: [symptom]
  symptom:
    role: pre-xp
    text: another account of what drains and restores explains the steps better
    holds: (better-rules processes)
goal:
  removes: cause
