version: 1
title: Plant protection, part by part
description: >-
  A gardener is to spray the invasive plants of a random garden and keep the native ones alive. It does not know that
  the spray also reaches the eight neighbouring cells. The no-learning agent separates the worth of learning from that
  of rejecting goals.
domain: plant-protection
agents: [standard, metacognitive, all-or-nothing, no-learning, informed]
parameters:
  ratio: ["75:25", "60:40"]
  spray_area: garden
  goals: 10
trials: 40
seeds: 20
measures: [percent, natives_lost, actions]
ranges:
  natives_lost: { min: 0, max: goals }
labels:
  ratio: Natives to invasives
  episode: Gardens met
  percent_optimum: harmless optimum
meanings:
  percent: "The share of a garden's goals that hold at the end: each native alive, and each invasive removed."
  natives_lost: The native plants that the spray killed.
  percent_optimum: The most that can be achieved with no native lost.
  all-or-nothing: Learns too, but does nothing in a garden where it cannot meet every goal.
  informed: Starts with the true model, and so is the ceiling for a learner.
figures:
  - { name: learning-curve, x: episode, y: percent, facet: ratio, references: [percent_optimum] }
  - { name: natives-lost, kind: running-total, x: episode, y: natives_lost, facet: ratio }
