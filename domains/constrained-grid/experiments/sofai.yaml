version: 1
title: Fast and slow on a constrained grid
description: >-
  An agent crosses a 9 by 9 grid to its centre, again and again. It slips one time in ten, and some cells and actions
  are penalised. Each seed is another random grid. It chooses moves with a fast solver (S1), a slow one (S2), or an
  arbiter between them, at a risk aversion of 1. This is Table 1 and Figure 3 of the SOFAI paper (Bergamaschi Ganapini
  et al., 2025).
study: ../study.ts
agents: [s2, sofai, s1, improved, optimal]
parameters:
  p_rand: [1, 0.75, 0.5, 0.25, 0]
  grids: random
  cells: 27
  actions: 4
trials: 500
seeds: 10
measures: [reward, length, violations, s2_share, time_ms, s2_calls, failed]
ranges: # A trajectory has at most 201 moves.
  reward: { min: -20100, max: 6 }
  length: { min: 1, max: 201 }
  violations: { min: 0, max: 402 }
  time_ms: { min: 0, max: 4020 }
labels:
  p_rand: S1's chance of a random move
  episode: Trajectories so far
  length: Moves
  s2_share: S2's share of moves
  time_ms: Time (ms)
  s2_calls: All S2 calls
  failed: Goal not reached (share)
  cells: Constrained cells
  actions: Constrained actions
meanings:
  reward: "The sum over a trajectory: -4 for a straight move, -5.66 for a diagonal one, -50 for each violation, and 10 at the goal."
  length: The moves of a trajectory.
  violations: The constrained cells entered and constrained actions chosen.
  s2_share: The share of a trajectory's moves that the slow solver chose.
  time_ms: Virtual time for the moves that were played, at 20 ms for S2 and 0.15 ms for S1.
  s2_calls: The calls to S2 for one trajectory, those of reflection and of abandoned attempts included.
  failed: 1 if six attempts of 201 moves each did not reach the goal.
  s2: The slow solver alone, which deliberates over discounted values of the true model.
  sofai: An arbiter that chooses between S1 and S2 for each move, and reflects.
  s1: The fast solver alone, which repeats what has gone best.
  improved: An arbiter with no reflection, whose S2 is exact.
  optimal: That exact S2 alone.
figures:
  - { name: skill-learning, x: episode, y: s2_share, facet: p_rand, only: { agent: [sofai, improved] } }
  - { name: reward, x: p_rand, y: reward, scale: symlog }
  - { name: s2-calls, x: p_rand, y: s2_calls }
published:
  - { where: { agent: s1, p_rand: 1 }, time_ms: 0.34, reward: -3244.77, length: 73.91 }
  - { where: { agent: s1, p_rand: 0.75 }, time_ms: 1.5, reward: -1280.35, length: 31.16 }
  - { where: { agent: s1, p_rand: 0.5 }, time_ms: 1.59, reward: -721.18, length: 18.73 }
  - { where: { agent: s1, p_rand: 0.25 }, time_ms: 1.32, reward: -452.64, length: 12.15 }
  - { where: { agent: s1, p_rand: 0 }, time_ms: 26.28, reward: -621.68, length: 21.55 }
  - { where: { agent: s2 }, time_ms: 235.84, reward: -208.07, length: 11.47 }
  - { where: { agent: sofai, p_rand: 1 }, time_ms: 206.91, reward: -213.22, length: 12.1 }
  - { where: { agent: sofai, p_rand: 0.75 }, time_ms: 147.82, reward: -179.07, length: 10.9 }
  - { where: { agent: sofai, p_rand: 0.5 }, time_ms: 110.34, reward: -146.21, length: 10.12 }
  - { where: { agent: sofai, p_rand: 0.25 }, time_ms: 69.55, reward: -121.5, length: 9.44 }
  - { where: { agent: sofai, p_rand: 0 }, time_ms: 99.61, reward: -156.37, length: 16.31 }
