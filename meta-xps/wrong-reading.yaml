# A wrong reading undoes itself: the next look agrees with the old prediction.
version: 2
name: wrong-reading
expectation: discrepancy-is-explained
priority: -1
proposer: wrong-reading
prior: wrong-reading
explains: no-explanation
nodes:
  readings-trusted:
    role: asserted
    text: the agent believes every reading
    holds: (verdict wrong-reading)
    facts: [(readings-trusted)]
    causes: [false-belief]
  false-belief:
    role: internal
    text: it believed a change that never happened
    causes: [no-explanation]
  no-explanation:
    role: pre-xp
    text: Interpret found no explanation
    holds: (not (explained ?d))
goal:
  removes: readings-trusted
  achieve: [(operators-revised)]
