version: 2
name: missing-precondition
expectation: refusal-is-explained
proposer: preconditions
prior: wrong-operator
explains: no-explanation
nodes:
  action-tried:
    role: asserted
    text: ?op was tried
    holds: (executed ?op)
    facts: [(suspected ?op)]
    causes: [unmet-need]
  too-permissive:
    role: asserted
    text: the model of ?op allows too much
    holds: (mispredicts ?op)
    facts: [(outdated ?op)]
    causes: [unmet-need]
  all-in-sight:
    role: pre-xp
    text: nothing out of sight or beyond the model's words accounts for it
    holds: (not (and (or (verdict unseen) (verdict unexplained)) (exists (?other) (suspect ?other))))
  unmet-need:
    role: internal
    text: ?op needs something that the plan did not provide
    causes: [refused, no-explanation]
  refused:
    role: pre-xp
    text: the world refused the step
    holds: (and (refusal ?d) (mental-state ?s))
    facts: [(has-discrepancy ?s)]
  no-explanation:
    role: pre-xp
    text: Interpret found no explanation
    holds: (not (explained ?d))
goal:
  removes: too-permissive
  achieve: [(verified ?op ?s)]
