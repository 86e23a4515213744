# One odd duration is no reason to change the model, or to stop a step that may yet end.
version: 2
name: too-early-to-tell
expectation: steps-keep-time
priority: -1
explains: off-time
nodes:
  too-little-evidence:
    role: asserted
    text: no cause of the timing can be singled out
    holds: (or (no-verdict) (verdict unexplained))
    facts: [(timing-unknown)]
    causes: [off-time]
  off-time:
    role: pre-xp
    text: ?step has taken ?elapsed, where ?expected was expected
    holds: (off-time ?step ?elapsed ?expected)
goal:
  removes: too-little-evidence
