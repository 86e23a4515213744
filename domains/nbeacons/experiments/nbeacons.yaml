version: 1
title: NBeacons
description: >-
  A rover is sent from beacon to beacon on a random map with mud, for 400 cycles. A wind that it cannot sense carries
  eastward moves 3 tiles further from cycle 50, and 4 from cycle 100. The question is whether repairing its model of
  that move pays.
domain: ..
agents: [replans, explains, repairs, curious]
parameters: { cycles: 400 }
trials: 1
seeds: 20
measures: [goals_per_action, beacons, wind3_after, wind4_after, wind3_map, wind4_map]
ranges:
  beacons: { min: 0, max: actions }
  wind3_after: { min: 0, max: wind3_moves }
  wind4_after: { min: 0, max: wind4_moves }
labels:
  goals_per_action: Beacons for each action
  beacons: Beacons lit
  wind3_after: Moves to learn the first wind
  wind4_after: Moves to learn the second wind
  wind3_map: Moves predicted in the first wind (%)
  wind4_map: Moves predicted in the second wind (%)
meanings:
  goals_per_action: The beacons lit, over the actions taken.
  beacons: The beacons that it reached and lit when asked.
  wind3_after: The eastward moves after which it predicts 90% of its later ones in that wind. Maps on which it never does are left out.
  wind4_after: The same for the second wind.
  wind3_map: The share of all eastward moves on the map that its model gets right when the first wind ends.
  wind4_map: The share of all eastward moves on the map that its model gets right at the end.
  replans: Plans again after each surprise.
  explains: Also explains that it is stuck in mud, and raises a goal to get free.
  repairs: Also repairs its model.
  curious: Also goes to try the moves that its model cannot predict.
figures:
  - { name: goals-per-action, kind: box, x: agent, y: goals_per_action }
  - { name: predictions, kind: box, x: agent, y: wind4_map }
