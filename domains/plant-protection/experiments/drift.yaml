version: 1
title: Spray that drifts by chance
description: >-
  The spray reaches each neighbouring cell with the chance called drift, which no gardener is told. The metacognitive
  one takes no known risk with a native plant. The risk-weighing one takes any that is expected to gain more goals than it loses.
domain: plant-protection
agents: [standard, metacognitive, risk-weighing]
parameters:
  drift: [0.3, 0.8]
  goals: 12
  ratio: "60:40"
trials: 60
seeds: 10
measures: [percent, natives_lost, actions]
labels:
  drift: "drift ="
  episode: Gardens met
  percent: Goals achieved (%)
  natives_lost: Natives lost so far
figures:
  - { name: natives-lost, kind: running-total, x: episode, y: natives_lost, facet: drift }
