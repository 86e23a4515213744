version: 1
title: Taxi from its rewards
description: >-
  The agent is given no model and no goal, only the facts, the action mask and the reward of each step. It learns from 20
  episodes, and is then scored on 300 fresh ones with learning off.
domain: ..
agents: [metacognitive]
parameters: { goal: [false] }
training: 20
trials: 300
seeds: 5
measures: [reward, delivered, actions]
ranges:
  reward: { max: 20 }
labels:
  delivered: Passengers delivered (%)
meanings:
  delivered: The share of episodes in which the passenger arrives.
  reward: As Gymnasium gives it, with 20 for the delivery and -1 for any other step. The best possible mean is 7.93.
figures:
  - { name: reward, kind: box, x: agent, y: reward }
