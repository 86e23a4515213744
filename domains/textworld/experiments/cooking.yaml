version: 1
title: TextWorld cooking
description: >-
  Each game is newly generated, with one kitchen and two ingredients to cut and cook. A wrong cut or a wrong way of
  cooking loses it. The agents start with no model, and are given the game's facts, its goals and the admissible commands.
  Each learns from 30 games, and is then scored on 20 fresh ones with learning off.
domain: ..
agents: [random, metacognitive]
parameters: { game: [cooking] }
training: 30
trials: 20
seeds: 3
measures: [won, lost, actions]
labels:
  won: Games won (%)
  lost: Games lost (%)
meanings:
  won: The share of games in which the meal is made and eaten.
  lost: The share of games in which an ingredient is spoiled.
figures:
  - { name: actions, kind: box, x: agent, y: actions }
