version: 1
description: Games that TextWorld generates, learned from no model and the admissible commands.
world:
  command: python3 -m midca_world world.py
  timeout: 120
  packages: [textworld==1.8.0]
parameters:
  game: The kind to generate, quest or cooking, or the full path of a game file
  ingredients: How many a cooking game has to cut and cook
  rooms: How many rooms a game has
  objects: How many objects it has at least
  quest: How many commands its quest takes
  moves: The most commands in a game
defaults: { fitVocabulary: true }
