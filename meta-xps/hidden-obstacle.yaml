# A step may be refused for a fact that the agent cannot see, and only believes to be as the step needs it.
version: 2
name: hidden-obstacle
expectation: refusal-is-explained
priority: -1
proposer: unseen
prior: unseen
explains: refused
nodes:
  out-of-sight:
    role: asserted
    text: something that ?op needs is out of sight
    holds: (and (verdict unseen) (suspect ?op))
    facts: [(belief-outdated)]
    causes: [stale-belief]
  stale-belief:
    role: internal
    text: the plan rested on a wrong belief
    causes: [refused]
  refused:
    role: pre-xp
    text: the world refused the step
    holds: (refusal ?d)
goal:
  removes: out-of-sight
