version: 1
title: Arsonist
description: >-
  A builder stacks blocks into towers for 75 cycles, while an unseen arsonist sets blocks on fire. The builders differ
  in the goals that they raise for themselves. With no fire, a builder makes 10 towers and scores 35.
domain: ..
agents: [no-new-goals, puts-out-fires, arrests, both]
parameters:
  p: [0.1, 0.5, 0.9]
trials: 1
seeds: 20
measures: [score, towers]
ranges: # The most is what a builder gets with no fires.
  score: { min: 0, max: 35 }
  towers: { min: 0, max: 10 }
labels:
  p: Chance of a fire
  towers: Towers built
meanings:
  score: A point for each block that is not burning when its tower is finished.
  towers: The towers that were finished.
  no-new-goals: Only builds.
  puts-out-fires: Raises a goal to put out each fire.
  arrests: Infers an arsonist from a fire, and raises a goal to make an arrest.
  both: Raises both kinds of goal.
figures:
  - { name: score, x: p, y: score }
  - { name: towers, x: p, y: towers }
