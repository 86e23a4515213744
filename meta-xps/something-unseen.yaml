# A fact that was out of sight is no evidence about the last step.
version: 2
name: something-unseen
expectation: discrepancy-is-explained
priority: -1
proposer: unseen
prior: unseen
explains: no-explanation
nodes:
  out-of-sight:
    role: asserted
    text: something changed out of sight
    holds: (verdict unseen)
    facts: [(belief-outdated)]
    causes: [stale-belief]
  stale-belief:
    role: internal
    text: the belief was out of date
    causes: [no-explanation]
  no-explanation:
    role: pre-xp
    text: Interpret found no explanation
    holds: (not (explained ?d))
goal:
  removes: out-of-sight
