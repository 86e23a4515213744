# One rule fits the steps before some time, and another those since.
version: 2
name: changed-world
expectation: discrepancy-is-explained
priority: -1
proposer: change
prior: change
explains: no-explanation
nodes:
  old-rule:
    role: asserted
    text: the world has changed what ?op does
    holds: (and (verdict change) (suspect ?op))
    facts: [(outdated ?op), (caused_discrepancy ?op)]
    causes: [stale-forecast]
  stale-forecast:
    role: internal
    text: the model foresaw what used to happen
    causes: [no-explanation]
  no-explanation:
    role: pre-xp
    text: Interpret found no explanation
    holds: (and (not (explained ?d)) (mental-state ?s))
    facts: [(has-discrepancy ?s)]
goal:
  removes: old-rule
  achieve: [(learned ?op ?s)]
