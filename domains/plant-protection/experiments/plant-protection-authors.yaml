version: 1
title: Plant protection under the authors' rules
description: >-
  A gardener is to spray the invasive plants of a random garden and keep the native ones alive. It does not know that
  the spray also reaches the eight neighbouring cells. This is the experiment of Cox et al. as their published files
  have it: one may also spray from the ring of cells around the garden.
domain: plant-protection
agents: [standard, metacognitive, all-or-nothing]
parameters:
  ratio: ["75:25", "60:40"]
  spray_area: wide
series:
  goals: { from: 3, to: 20 }
trials: 100
seeds: 1
measures: [percent, natives_lost, actions]
ranges:
  natives_lost: { min: 0, max: goals }
labels:
  ratio: Natives to invasives
  episode: Gardens met
  goals: Goals in the problem
  percent_idle: doing nothing
  percent_optimum: harmless optimum
meanings:
  percent: "The share of a garden's goals that hold at the end: each native alive, and each invasive removed."
  natives_lost: The native plants that the spray killed.
  percent_idle: What a gardener scores that never sprays.
  percent_optimum: The most that can be achieved with no native lost.
  all-or-nothing: Learns too, but does nothing in a garden where it cannot meet every goal.
figures:
  - { name: goals-achieved, x: goals, y: percent, facet: ratio, references: [percent_idle, percent_optimum] }
  - { name: box-plots, kind: box, x: goals, y: achieved, facet: ratio, only: { goals: [10, 20] } }
  - { name: learning-curve, kind: running-total, x: episode, y: natives_lost, facet: ratio, scale: symlog }
