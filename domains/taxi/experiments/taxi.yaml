version: 1
title: Taxi
description: >-
  A taxi is to fetch a passenger and take them to one of four stands, within 200 steps. The agents start with no model,
  and are given the action mask. In rain, one move in five veers to a side. Each learns from 20 episodes, and is then
  scored on 100 fresh ones with learning off.
domain: ..
agents: [random, no-learning, metacognitive]
parameters: { rain: [false, true] }
training: 20
trials: 100
seeds: 5
measures: [delivered, reward, actions]
ranges:
  reward: { max: 20 }
labels:
  delivered: Passengers delivered (%)
meanings:
  no-learning: Has no model, and so takes no step.
  delivered: The share of episodes in which the passenger arrives.
  reward: As Gymnasium gives it, with 20 for the delivery, -1 for any other step and -10 for a wrong pickup or dropoff.
figures:
  - { name: reward, kind: box, x: agent, y: reward, facet: rain }
