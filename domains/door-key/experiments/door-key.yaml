version: 1
title: Door and key
description: >-
  In a grid of 8 by 8, the goal lies behind a locked door, and the agent sees only what is ahead of it. Its draft has it
  that any closed door opens. Each agent learns from 5 grids, and is then scored on 20 fresh ones with learning off.
domain: ..
agents: [random, no-learning, metacognitive]
training: 5
trials: 20
seeds: 5
measures: [won, reward, actions]
ranges:
  actions: { min: 0, max: 640 }
labels:
  won: Goals reached (%)
meanings:
  won: The share of grids in which the agent reaches the goal within 640 steps.
  reward: As MiniGrid gives it, from 1 down to 0.1 with the steps taken, and 0 for a failure.
figures:
  - { name: reward, kind: box, x: agent, y: reward }
