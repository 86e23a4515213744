# No single surprise shows this. It takes many steps, each with what came before it in its episode.
version: 2
name: hidden-state
expectation: time-to-invent
proposer: invention
prior: hidden-state
explains: shorter-account
nodes:
  unreported:
    role: asserted
    text: the model does not have the state that the world keeps and does not report
    facts: [(state-unreported)]
    causes: [same-state]
  same-state:
    role: internal
    text: states that differ look alike, so steps seem to have more than one outcome
    causes: [shorter-account]
  shorter-account:
    role: pre-xp
    text: other invented state accounts for the steps in fewer bits
    holds: (hidden-state-found)
goal:
  removes: unreported
  achieve: [(operators-revised)]
