version: 2
name: takes-two
expectation: refusal-is-explained
priority: 1
proposer: takes-two
prior: 4
explains: refused
nodes:
  short-handed:
    role: asserted
    text: ?op needs two of something
    holds: (and (verdict takes-two) (suspect ?op))
    facts: [(outdated ?op)]
    causes: [refused]
  refused:
    role: pre-xp
    text: the world refused the step
    holds: (and (refusal ?d) (mental-state ?s))
    facts: [(has-discrepancy ?s)]
goal:
  removes: short-handed
  achieve: [(learned ?op ?s)]
