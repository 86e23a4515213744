version: 1
title: Spray that drifts by chance
description: >-
  A gardener is to spray the invasive plants of a random garden and keep the native ones alive. The spray reaches each
  neighbouring cell with a chance, the drift, which no gardener is told.
domain: plant-protection
agents: [standard, metacognitive, risk-weighing]
parameters:
  drift: [0.3, 0.8]
  goals: 12
  ratio: "60:40"
trials: 60
seeds: 10
measures: [percent, natives_lost, actions]
ranges:
  natives_lost: { min: 0, max: goals }
labels:
  ratio: Natives to invasives
  episode: Gardens met
meanings:
  percent: "The share of a garden's goals that hold at the end: each native alive, and each invasive removed."
  natives_lost: The native plants that the spray killed.
  metacognitive: Learns the odds, and takes no known risk with a native plant.
  risk-weighing: Learns the odds, and takes any risk that is expected to gain more goals than it loses.
figures:
  - { name: natives-lost, kind: running-total, x: episode, y: natives_lost, facet: drift }
