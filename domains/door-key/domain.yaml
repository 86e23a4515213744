version: 1
description: MiniGrid's DoorKey with its own partial view, from a draft that does not know that doors lock.
world:
  command: python3 -m midca_world ../minigrid/world.py
  packages: [minigrid==3.3.0]
parameters:
  size: The side of the grid, with its walls
defaults: { fitVocabulary: true }
