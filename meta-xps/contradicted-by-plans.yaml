version: 2
name: contradicted-by-plans
expectation: plans-are-judged-rightly
explains: disagreement
nodes:
  wrong-model:
    role: asserted
    text: the model rejects a plan that should work, or accepts one that should fail
    holds: (misjudges-plans)
    causes: [disagreement]
  disagreement:
    role: pre-xp
    text: Evaluate disagrees with what it was told
    holds: (at-phase evaluate)
goal:
  removes: wrong-model
