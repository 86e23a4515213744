# Doing no harm to a sound model comes before repairing a flawed one.
version: 2
name: cannot-tell-yet
expectation: discrepancy-is-explained
priority: -1
proposer: undecided
explains: no-explanation
nodes:
  too-little-evidence:
    role: asserted
    text: the evidence fits more than one cause
    holds: (no-verdict)
    facts: [(cause-unknown)]
    causes: [open-question]
  open-question:
    role: internal
    text: none can be singled out
    causes: [no-explanation]
  no-explanation:
    role: pre-xp
    text: Interpret found no explanation
    holds: (not (explained ?d))
goal:
  removes: too-little-evidence
