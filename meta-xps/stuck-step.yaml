# It has run for so long that neither a wrong duration nor variation is likely.
version: 2
name: stuck-step
expectation: steps-keep-time
proposer: stuck
prior: stuck
explains: off-time
nodes:
  stuck:
    role: asserted
    text: ?step will not end by itself
    holds: (and (verdict stuck) (suspect-step ?step ?op))
    facts: [(is-stuck ?step)]
    causes: [off-time]
  off-time:
    role: pre-xp
    text: ?step has taken ?elapsed, where ?expected was expected
    holds: (off-time ?step ?elapsed ?expected)
goal:
  removes: stuck
