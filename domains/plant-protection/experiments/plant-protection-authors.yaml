version: 1
title: Plant protection under the authors' rules
description: >-
  The experiment of Cox et al. as their published files have it: one may also spray from the ring of cells around the
  garden. The all-or-nothing agent learns too, but does nothing where it cannot meet every goal.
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
