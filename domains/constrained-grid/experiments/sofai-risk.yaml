version: 1
title: Risk aversion
description: >-
  An agent crosses a 9 by 9 grid to its centre, again and again. It slips one time in ten, and some cells and actions
  are penalised. Each seed is another random grid. The question is whether an arbiter between a fast solver (S1) and a
  slow one (S2) breaks fewer constraints when it is averse to risk. This is Table 2 of the SOFAI paper (Bergamaschi
  Ganapini et al., 2025), whose counts of violations are doubled here, as its own rewards show them to be about half the
  true ones.
study: ../study.ts
agents: [sofai, optimal]
parameters:
  distrust: [at-most, below]
  risk_aversion: [0, 1]
  p_rand: 0.25
  grids: random
trials: 500
seeds: 10
contrast: risk_aversion
measures: [violations, reward, s2_share, s2_calls, failed]
ranges: # A trajectory has at most 201 moves.
  reward: { min: -20100, max: 6 }
  violations: { min: 0, max: 402 }
labels:
  p_rand: S1's chance of a random move
  s2_share: S2's share of moves
  s2_calls: All S2 calls
  failed: Goal not reached (share)
meanings:
  reward: "The sum over a trajectory: -4 for a straight move, -5.66 for a diagonal one, -50 for each violation, and 10 at the goal."
  violations: The constrained cells entered and constrained actions chosen.
  s2_share: The share of a trajectory's moves that the slow solver chose.
  s2_calls: The calls to S2 for one trajectory, those of reflection and of abandoned attempts included.
  failed: 1 if six attempts of 201 moves each did not reach the goal.
  sofai: An arbiter that chooses between S1 and S2 for each move, and reflects.
  optimal: An exact slow solver alone, which plays the best policy.
figures:
  - { name: violations, x: risk_aversion, y: violations, facet: distrust }
  - { name: s2-share, x: risk_aversion, y: s2_share, facet: distrust, only: { agent: sofai } }
published:
  - { where: { agent: sofai, risk_aversion: 0 }, violations: 3.5, reward: -201.44, s2_share: 0.22 }
  - { where: { agent: sofai, risk_aversion: 1 }, violations: 1.87, reward: -121.5, s2_share: 0.34 }
