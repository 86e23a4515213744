version: 1
description: A wind that rises twice carries a rover past its beacons and into mud, until it repairs its model of the move.

parameters:
  cycles: How long an episode lasts (400).

events:
  sink: { seen: false, probability: 1 }
  fade: { seen: true }
  breeze-rises: { seen: false }
  gale-rises: { seen: false }

# Nature moves after the agent, so these tell from cycles 50 and 100.
script:
  - { problem: marsh, cycle: 49, step: (breeze-rises) }
  - { problem: marsh, cycle: 99, step: (gale-rises) }

goals:
  - { name: get-free, event: (sink), goal: (not (stuck)), priority: 1 }

defaults: { persistent: true, optimal: true, patience: 1000 }
agents:
  replans: { metacognition: false, without: [get-free] }
  explains: { metacognition: false }
  repairs: { without: [curiosity] }
  curious: {}

# The agent is meant to have no word for the wind.
ignore: [breeze, gale]
