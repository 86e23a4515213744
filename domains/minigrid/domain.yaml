version: 1
description: Any task of MiniGrid with its own partial view, learned from no model.
world:
  command: python3 -m midca_world world.py
  packages: [minigrid==3.3.0]
parameters:
  task: Its name between MiniGrid- and -v0, such as UnlockPickup. The default is DoorKey-8x8.
  size: The side of the grid with its walls, for a task that takes one
defaults: { fitVocabulary: true, probeBudget: 300 }
