version: 1
title: MiniGrid from no model
description: >-
  The agent starts with no model, sees only what is ahead of it, and is given the mission as a goal. It learns each task
  from 30 episodes, and is then scored on 20 fresh ones with learning off.
domain: ..
agents: [metacognitive]
parameters: { task: [DoorKey-8x8, UnlockPickup, KeyCorridorS3R2, LavaCrossingS9N1] }
training: 30
trials: 20
seeds: 5
measures: [won, reward, actions]
labels:
  won: Episodes won (%)
meanings:
  won: The share of episodes that end with a reward.
  reward: As MiniGrid gives it, from 1 down to 0.1 with the steps taken, and 0 for a failure.
figures:
  - { name: reward, kind: box, x: task, y: reward }
