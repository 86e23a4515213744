version: 1
title: Crafter from no model
description: >-
  Each agent starts with no model and no goal, lives for 50,000 steps, and is then scored on 50 new worlds with learning
  off. These agents are given facts, where the published ones see pixels or text.
study: lives
domain: ..
agents: [metacognitive, standard, no-experiments, no-goals]
series:
  steps: { from: 2500, to: 50000, step: 2500 }
trials: 1
worlds: 50
seeds: 3
measures: [score, training_score]
scored:
  [
    collect-coal,
    collect-diamond,
    collect-drink,
    collect-iron,
    collect-sapling,
    collect-stone,
    collect-wood,
    defeat-skeleton,
    defeat-zombie,
    eat-cow,
    eat-plant,
    make-iron-pickaxe,
    make-iron-sword,
    make-stone-pickaxe,
    make-stone-sword,
    make-wood-pickaxe,
    make-wood-sword,
    place-furnace,
    place-plant,
    place-stone,
    place-table,
    wake-up,
  ]
labels:
  score: Score on new worlds, given facts
  training_score: Score over all training, given facts
meanings:
  standard: Has no meta level, so it learns nothing, and takes steps at random.
  no-experiments: Learns only from its goals, and from steps at random when it has none.
  no-goals: Experiments, but forms no goals, neither for rewards nor to stay alive.
figures:
  - { name: learning-curve, title: "Achievements in a life, given facts", x: steps, y: achievements }
  - { name: score-so-far, title: "Score over the training so far, given facts", x: steps, y: score_so_far }
  - { name: rules, x: steps, y: rules }
