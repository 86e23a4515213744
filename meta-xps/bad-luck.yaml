# A chance effect recurs on a step's own objects, at a steady rate that no condition predicts.
version: 2
name: bad-luck
expectation: discrepancy-is-explained
priority: -1
proposer: chance
prior: chance
explains: no-explanation
nodes:
  odds-unknown:
    role: asserted
    text: ?op has an outcome whose odds the model lacks
    holds: (and (verdict chance) (suspect ?op))
    facts: [(odds-unknown ?op)]
    causes: [unusual-outcome]
  unusual-outcome:
    role: internal
    text: this time it went another way
    causes: [no-explanation]
  no-explanation:
    role: pre-xp
    text: Interpret found no explanation
    holds: (not (explained ?d))
goal:
  removes: odds-unknown
