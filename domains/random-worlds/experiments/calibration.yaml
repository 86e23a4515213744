version: 1
title: Stated confidence against the truth
description: >-
  Each trial repairs the draft of a new random world, with a budget from 5 to 2,000 actions, and compares the model with
  the truth in every reachable state. A third of the worlds have a rule that the learner's language cannot state. The
  confidence is true to its word where the two lines of the figure meet.
study: ../study.ts
agents: [metacognitive]
parameters:
  actions: mixed
trials: 51
seeds: 10
independentTrials: true
measures: [confidence, exact, brier]
ranges:
  confidence: { min: 0, max: 1 }
  exact: { min: 0, max: 1 }
  brier: { min: 0, max: 1 }
labels:
  bin: Stated confidence, in five bins
  confidence: Stated confidence
  exact: Exact models (share)
  brier: Brier score
meanings:
  metacognitive: The agent of midca repair.
  confidence: The report's probability that its model is exact.
  exact: 1 if the model agrees with the truth on every step in every reachable state.
  brier: The squared difference of the two. Lower is better.
  bin: The middle of the fifth of the scale that the confidence is in.
figures:
  - {
      name: calibration,
      title: The share of exact models at each confidence,
      x: bin,
      y: exact,
      references: [confidence],
    }
