version: 1
description: Gymnasium's Taxi, learned from no model and its action mask.
world:
  command: python3 -m midca_world world.py
  packages: [gymnasium==1.4.0]
parameters:
  goal: Whether the agent is told to deliver the passenger, or gets only the rewards
  rain: Whether one move in five veers to a side
defaults: { fitVocabulary: true }
