# A step did nothing, and then worked when it was taken again from the very same state.
version: 2
name: slippery-step
expectation: step-has-one-outcome
priority: -1
proposer: chance
prior: chance
explains: two-outcomes
nodes:
  odds-unknown:
    role: asserted
    text: ?op sometimes does nothing
    holds: (and (verdict chance) (suspect ?op))
    facts: [(odds-unknown ?op)]
    causes: [slip]
  slip:
    role: internal
    text: it slipped
    causes: [two-outcomes]
  two-outcomes:
    role: pre-xp
    text: one step had two outcomes in one state
    holds: (slip-found)
goal:
  removes: odds-unknown
