version: 1
description: Crafter, an open world with a technology tree, hunger, night and monsters, learned from no model.
world:
  command: python3 -m midca_world world.py
  # With Numba, a map takes a tenth of the time to generate. The first one has to be compiled.
  packages: [crafter==1.8.3, numba]
  timeout: 120
agents:
  no-experiments: { without: [unknown-world] }
  no-goals: { without: [reward-goals, survival-goals] }
  no-survival-goals: { without: [survival-goals] }
