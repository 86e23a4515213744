# A world that lists the steps that it would take shows a wrong precondition before any step is tried.
version: 2
name: wrong-precondition
expectation: list-is-foreseen
proposer: preconditions
prior: wrong-operator
explains: other-list
nodes:
  wrong-model:
    role: asserted
    text: the model is wrong about when ?op works
    holds: (misjudged ?op)
    facts: [(outdated ?op), (caused_discrepancy ?op)]
    causes: [other-list]
  other-list:
    role: pre-xp
    text: the world lists other steps than the model allows
    holds: (mental-state ?s)
    facts: [(has-discrepancy ?s)]
goal:
  removes: wrong-model
  achieve: [(learned ?op ?s)]
  helped:
    after: evaluate
    holds: (not (misjudged ?op))
