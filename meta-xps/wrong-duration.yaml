# Another duration, a constant or an expression, accounts for the steps in fewer bits.
version: 2
name: wrong-duration
expectation: steps-keep-time
proposer: durations
prior: wrong-operator
explains: off-time
nodes:
  wrong-time:
    role: asserted
    text: the model is wrong about how long ?op takes
    holds: (and (verdict wrong-operator) (suspect ?op))
    facts: [(duration-unknown ?op)]
    causes: [off-time]
  off-time:
    role: pre-xp
    text: ?step has taken ?elapsed, where ?expected was expected
    holds: (off-time ?step ?elapsed ?expected)
goal:
  removes: wrong-time
