version: 1
title: Plant protection, part by part
description: >-
  Every agent over 20 seeds of 40 gardens with 10 goals each. The no-learning agent separates the worth of learning from
  that of rejecting goals, and the informed one is the ceiling for a learner.
domain: plant-protection
agents: [standard, metacognitive, all-or-nothing, no-learning, informed]
parameters:
  ratio: ["75:25", "60:40"]
  spray_area: garden
  goals: 10
trials: 40
seeds: 20
measures: [percent, natives_lost, actions]
labels:
  ratio: "natives : invasives ="
  percent: Goals achieved (%)
  episode: Gardens met
  natives_lost: Natives lost so far
  percent_optimum: harmless optimum
figures:
  - { name: learning-curve, x: episode, y: percent, facet: ratio, references: [percent_optimum] }
  - { name: natives-lost, kind: running-total, x: episode, y: natives_lost, facet: ratio }
