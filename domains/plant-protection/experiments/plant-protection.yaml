version: 1
title: Plant protection
description: >-
  Section 4 of Cox et al., Computational Metacognition. Both agents meet the same random gardens, of rising size, and
  may spray only inside the garden. The metacognitive one carries what it learns from each garden to the next.
domain: plant-protection
agents: [standard, metacognitive]
parameters:
  ratio: ["75:25", "60:40"]
  spray_area: garden
series:
  goals: { from: 1, to: 20 }
trials: 100
seeds: 1
measures: [percent, natives_lost, actions]
labels:
  ratio: "natives : invasives ="
  goals: Goals in the problem
  percent: Goals achieved (%)
  achieved: Goals achieved
  episode: Gardens met
  natives_lost: Natives lost so far
  percent_idle: doing nothing
  percent_optimum: harmless optimum
figures:
  - { name: goals-achieved, x: goals, y: percent, facet: ratio, references: [percent_idle, percent_optimum] }
  - { name: box-plots, kind: box, x: goals, y: achieved, facet: ratio, only: { goals: [10, 20] } }
  - { name: learning-curve, kind: running-total, x: episode, y: natives_lost, facet: ratio, scale: symlog }
