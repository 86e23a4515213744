# The model is right on average, and no rule foretells the rest.
version: 2
name: ordinary-variation
expectation: steps-keep-time
proposer: variation
prior: variation
explains: off-time
nodes:
  spread-unknown:
    role: asserted
    text: the durations of ?op vary more than was allowed for
    holds: (and (verdict variation) (suspect ?op))
    facts: [(duration-unknown ?op)]
    causes: [off-time]
  off-time:
    role: pre-xp
    text: ?step has taken ?elapsed, where ?expected was expected
    holds: (off-time ?step ?elapsed ?expected)
goal:
  removes: spread-unknown
