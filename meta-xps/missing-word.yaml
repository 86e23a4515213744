version: 2
name: missing-word
expectation: world-is-understood
explains: not-understood
nodes:
  other-vocabulary:
    role: asserted
    text: the model was written in other words than the world's
    holds: (has-misfit)
    causes: [no-counterpart]
  no-counterpart:
    role: internal
    text: some word has no counterpart, or another shape
    causes: [not-understood]
  not-understood:
    role: pre-xp
    text: Perceive could not place all that the world said
    holds: (at-phase perceive)
goal:
  removes: other-vocabulary
  achieve: [(operators-revised)]
