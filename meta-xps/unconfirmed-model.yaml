version: 2
name: unconfirmed-model
expectation: time-to-test
explains: nothing-to-do
nodes:
  unconfirmed:
    role: asserted
    text: the model has literals that no step has confirmed
    facts: [(literals-unconfirmed)]
    causes: [unseen-flaws]
  unseen-flaws:
    role: internal
    text: a flaw that blocks no goal would go unnoticed
    causes: [nothing-to-do]
  nothing-to-do:
    role: pre-xp
    text: meeting the goals proves little
    holds: (curious)
goal:
  removes: unconfirmed
  achieve: [(operators-revised)]
