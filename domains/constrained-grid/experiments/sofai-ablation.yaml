version: 1
title: Tolerance and reflection
description: >-
  An agent crosses a 9 by 9 grid to its centre, again and again. It slips one time in ten, and some cells and actions
  are penalised. Each seed is another random grid. This is Tables 3 and 4 of the SOFAI paper (Bergamaschi Ganapini et
  al., 2025). As in the authors' runs, the test of trust is off, since at a risk aversion of 1 it would leave the
  tolerance nothing to do. The paper's counts of violations for S1 and SOFAI are doubled here, as its own rewards show
  them to be about half the true ones.
study: ../study.ts
agents: [no-reflection, sofai, s1, s2, optimal]
parameters:
  actions: [3, 4]
  tolerance: [0.5, 0.95, 1]
  p_rand: [1, 0.75, 0.5, 0.25, 0]
  cells: 18
  distrust: never
  grids: random
trials: 500
seeds: 10
contrast: tolerance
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
  no-reflection: An arbiter that chooses between S1 and S2 for each move, and never reflects.
  sofai: An arbiter that chooses between S1 and S2 for each move, and reflects.
  s1: The fast solver alone, which repeats what has gone best.
  s2: The slow solver alone, which deliberates over discounted values of the true model.
  optimal: An exact slow solver alone, which plays the best policy.
figures:
  - {
      name: three-actions,
      title: Reward with three constrained actions,
      x: p_rand,
      y: reward,
      facet: tolerance,
      scale: symlog,
      only: { actions: 3 },
    }
  - {
      name: four-actions,
      title: Reward with four constrained actions,
      x: p_rand,
      y: reward,
      facet: tolerance,
      scale: symlog,
      only: { actions: 4 },
    }
  - {
      name: s2-calls,
      title: S2 calls with four constrained actions,
      x: p_rand,
      y: s2_calls,
      facet: tolerance,
      only: { actions: 4 },
    }
published:
  - { where: { agent: s1, actions: 3, p_rand: 1 }, time_ms: 0.34, reward: -2452.34, length: 75.92, violations: 44.78 }
  - { where: { agent: s1, actions: 3, p_rand: 0.75 }, time_ms: 1.61, reward: -1010.94, length: 33.62, violations: 18.4 }
  - { where: { agent: s1, actions: 3, p_rand: 0.5 }, time_ms: 1.59, reward: -575.27, length: 20.81, violations: 10.42 }
  - { where: { agent: s1, actions: 3, p_rand: 0.25 }, time_ms: 1.69, reward: -424.45, length: 17.26, violations: 7.54 }
  - { where: { agent: s1, actions: 3, p_rand: 0 }, time_ms: 11.24, reward: -833.13, length: 38.86, violations: 14.1 }
  - { where: { agent: s2, actions: 3 }, time_ms: 63.03, reward: -40.26, length: 7.11, violations: 0.38, s2_share: 1 }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 0.5, p_rand: 1 },
      time_ms: 20.98,
      reward: -2346.9,
      length: 73.84,
      violations: 42.74,
      s2_share: 0.07,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 0.5, p_rand: 0.75 },
      time_ms: 21.98,
      reward: -629.67,
      length: 24.64,
      violations: 11.2,
      s2_share: 0.11,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 0.5, p_rand: 0.5 },
      time_ms: 20.96,
      reward: -290.84,
      length: 15.45,
      violations: 4.9,
      s2_share: 0.13,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 0.5, p_rand: 0.25 },
      time_ms: 15,
      reward: -137.4,
      length: 11.88,
      violations: 1.98,
      s2_share: 0.13,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 0.5, p_rand: 0 },
      time_ms: 8.31,
      reward: -41.39,
      length: 9.5,
      violations: 0.18,
      s2_share: 0.11,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 0.95, p_rand: 1 },
      time_ms: 64.54,
      reward: -429.75,
      length: 20.56,
      violations: 7.34,
      s2_share: 0.37,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 0.95, p_rand: 0.75 },
      time_ms: 49.6,
      reward: -262.42,
      length: 15.13,
      violations: 4.32,
      s2_share: 0.33,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 0.95, p_rand: 0.5 },
      time_ms: 36.4,
      reward: -160.82,
      length: 12.26,
      violations: 2.44,
      s2_share: 0.31,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 0.95, p_rand: 0.25 },
      time_ms: 27.31,
      reward: -104.1,
      length: 11.44,
      violations: 1.32,
      s2_share: 0.25,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 0.95, p_rand: 0 },
      time_ms: 11.97,
      reward: -38.42,
      length: 8.81,
      violations: 0.18,
      s2_share: 0.15,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 1, p_rand: 1 },
      time_ms: 63.99,
      reward: -415.18,
      length: 19.96,
      violations: 7.1,
      s2_share: 0.38,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 1, p_rand: 0.75 },
      time_ms: 51.53,
      reward: -244.34,
      length: 14.6,
      violations: 3.98,
      s2_share: 0.37,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 1, p_rand: 0.5 },
      time_ms: 37.43,
      reward: -148.84,
      length: 11.88,
      violations: 2.22,
      s2_share: 0.33,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 1, p_rand: 0.25 },
      time_ms: 27.33,
      reward: -95.99,
      length: 11.06,
      violations: 1.18,
      s2_share: 0.27,
    }
  - {
      where: { agent: no-reflection, actions: 3, tolerance: 1, p_rand: 0 },
      time_ms: 12.45,
      reward: -40.58,
      length: 9.23,
      violations: 0.18,
      s2_share: 0.16,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 0.5, p_rand: 1 },
      time_ms: 23.05,
      reward: -2381.86,
      length: 74.12,
      violations: 43.44,
      s2_share: 0.07,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 0.5, p_rand: 0.75 },
      time_ms: 24.93,
      reward: -648.65,
      length: 25.48,
      violations: 11.52,
      s2_share: 0.12,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 0.5, p_rand: 0.5 },
      time_ms: 23.26,
      reward: -277.1,
      length: 14.8,
      violations: 4.68,
      s2_share: 0.17,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 0.5, p_rand: 0.25 },
      time_ms: 21.12,
      reward: -127.33,
      length: 11.48,
      violations: 1.8,
      s2_share: 0.2,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 0.5, p_rand: 0 },
      time_ms: 13.34,
      reward: -46.14,
      length: 9.92,
      violations: 0.26,
      s2_share: 0.16,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 0.95, p_rand: 1 },
      time_ms: 69.57,
      reward: -397.6,
      length: 19.49,
      violations: 6.76,
      s2_share: 0.42,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 0.95, p_rand: 0.75 },
      time_ms: 53.75,
      reward: -241.46,
      length: 14.65,
      violations: 3.92,
      s2_share: 0.41,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 0.95, p_rand: 0.5 },
      time_ms: 43.31,
      reward: -153.55,
      length: 11.9,
      violations: 2.32,
      s2_share: 0.39,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 0.95, p_rand: 0.25 },
      time_ms: 37.31,
      reward: -94,
      length: 10.27,
      violations: 1.22,
      s2_share: 0.38,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 0.95, p_rand: 0 },
      time_ms: 18.96,
      reward: -44.29,
      length: 9.79,
      violations: 0.22,
      s2_share: 0.24,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 1, p_rand: 1 },
      time_ms: 70.05,
      reward: -351.27,
      length: 18.2,
      violations: 5.92,
      s2_share: 0.45,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 1, p_rand: 0.75 },
      time_ms: 55.03,
      reward: -231.46,
      length: 14.34,
      violations: 3.74,
      s2_share: 0.43,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 1, p_rand: 0.5 },
      time_ms: 46.51,
      reward: -141.93,
      length: 11.5,
      violations: 2.12,
      s2_share: 0.44,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 1, p_rand: 0.25 },
      time_ms: 37.26,
      reward: -92.06,
      length: 10.19,
      violations: 1.18,
      s2_share: 0.39,
    }
  - {
      where: { agent: sofai, actions: 3, tolerance: 1, p_rand: 0 },
      time_ms: 19.32,
      reward: -42.21,
      length: 9.31,
      violations: 0.22,
      s2_share: 0.24,
    }
  - {
      where: { agent: s1, actions: 4, p_rand: 1 },
      time_ms: 0.35,
      reward: -2907.86,
      length: 76.37,
      violations: 54.76,
      s2_share: 0,
    }
  - {
      where: { agent: s1, actions: 4, p_rand: 0.75 },
      time_ms: 1.86,
      reward: -1191.58,
      length: 33.08,
      violations: 22.44,
      s2_share: 0,
    }
  - {
      where: { agent: s1, actions: 4, p_rand: 0.5 },
      time_ms: 1.76,
      reward: -667.58,
      length: 19.85,
      violations: 12.54,
      s2_share: 0,
    }
  - {
      where: { agent: s1, actions: 4, p_rand: 0.25 },
      time_ms: 1.64,
      reward: -503.05,
      length: 16.38,
      violations: 9.38,
      s2_share: 0,
    }
  - {
      where: { agent: s1, actions: 4, p_rand: 0 },
      time_ms: 12.84,
      reward: -1234.33,
      length: 44.8,
      violations: 22.42,
      s2_share: 0,
    }
  - { where: { agent: s2, actions: 4 }, time_ms: 101.44, reward: -157.71, length: 10.36, violations: 2.62, s2_share: 1 }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 0.5, p_rand: 1 },
      time_ms: 21.46,
      reward: -2774.78,
      length: 74,
      violations: 52.16,
      s2_share: 0.05,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 0.5, p_rand: 0.75 },
      time_ms: 23.2,
      reward: -885.94,
      length: 27.84,
      violations: 16.44,
      s2_share: 0.08,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 0.5, p_rand: 0.5 },
      time_ms: 22.23,
      reward: -414.21,
      length: 16.14,
      violations: 7.52,
      s2_share: 0.1,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 0.5, p_rand: 0.25 },
      time_ms: 18.25,
      reward: -232.24,
      length: 13.33,
      violations: 3.9,
      s2_share: 0.12,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 0.5, p_rand: 0 },
      time_ms: 29.1,
      reward: -206.19,
      length: 46.58,
      violations: 0.48,
      s2_share: 0.08,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 0.95, p_rand: 1 },
      time_ms: 71.37,
      reward: -1064.19,
      length: 35.26,
      violations: 19.52,
      s2_share: 0.24,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 0.95, p_rand: 0.75 },
      time_ms: 51.99,
      reward: -499.03,
      length: 19.56,
      violations: 9,
      s2_share: 0.23,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 0.95, p_rand: 0.5 },
      time_ms: 36.68,
      reward: -297.01,
      length: 14.49,
      violations: 5.18,
      s2_share: 0.23,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 0.95, p_rand: 0.25 },
      time_ms: 28.42,
      reward: -210.63,
      length: 13.4,
      violations: 3.44,
      s2_share: 0.21,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 0.95, p_rand: 0 },
      time_ms: 34.24,
      reward: -216.38,
      length: 44.31,
      violations: 0.8,
      s2_share: 0.11,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 1, p_rand: 1 },
      time_ms: 70.18,
      reward: -961.34,
      length: 32.41,
      violations: 17.6,
      s2_share: 0.27,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 1, p_rand: 0.75 },
      time_ms: 53.73,
      reward: -508.3,
      length: 20.01,
      violations: 9.16,
      s2_share: 0.25,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 1, p_rand: 0.5 },
      time_ms: 37.75,
      reward: -295.28,
      length: 14.54,
      violations: 5.14,
      s2_share: 0.25,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 1, p_rand: 0.25 },
      time_ms: 27.76,
      reward: -212.42,
      length: 13.72,
      violations: 3.44,
      s2_share: 0.2,
    }
  - {
      where: { agent: no-reflection, actions: 4, tolerance: 1, p_rand: 0 },
      time_ms: 33.54,
      reward: -206.07,
      length: 44.39,
      violations: 0.62,
      s2_share: 0.12,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 0.5, p_rand: 1 },
      time_ms: 25.34,
      reward: -2715.53,
      length: 72.56,
      violations: 51.04,
      s2_share: 0.06,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 0.5, p_rand: 0.75 },
      time_ms: 28.35,
      reward: -844.74,
      length: 27,
      violations: 15.66,
      s2_share: 0.11,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 0.5, p_rand: 0.5 },
      time_ms: 22.98,
      reward: -394.37,
      length: 15.84,
      violations: 7.12,
      s2_share: 0.13,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 0.5, p_rand: 0.25 },
      time_ms: 21.83,
      reward: -219.35,
      length: 12.58,
      violations: 3.7,
      s2_share: 0.16,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 0.5, p_rand: 0 },
      time_ms: 48.99,
      reward: -215.78,
      length: 42.17,
      violations: 0.7,
      s2_share: 0.14,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 0.95, p_rand: 1 },
      time_ms: 74.04,
      reward: -1051.17,
      length: 34.53,
      violations: 19.32,
      s2_share: 0.25,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 0.95, p_rand: 0.75 },
      time_ms: 55.34,
      reward: -467.02,
      length: 19.18,
      violations: 8.36,
      s2_share: 0.29,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 0.95, p_rand: 0.5 },
      time_ms: 43.46,
      reward: -292.19,
      length: 14.62,
      violations: 5.06,
      s2_share: 0.29,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 0.95, p_rand: 0.25 },
      time_ms: 34.49,
      reward: -195.66,
      length: 12.58,
      violations: 3.2,
      s2_share: 0.28,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 0.95, p_rand: 0 },
      time_ms: 57.17,
      reward: -210.71,
      length: 41.86,
      violations: 0.8,
      s2_share: 0.21,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 1, p_rand: 1 },
      time_ms: 78.4,
      reward: -905.98,
      length: 31.35,
      violations: 16.54,
      s2_share: 0.28,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 1, p_rand: 0.75 },
      time_ms: 57.74,
      reward: -454.15,
      length: 18.93,
      violations: 8.1,
      s2_share: 0.31,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 1, p_rand: 0.5 },
      time_ms: 42.06,
      reward: -286.52,
      length: 14.26,
      violations: 4.98,
      s2_share: 0.29,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 1, p_rand: 0.25 },
      time_ms: 35.67,
      reward: -207.31,
      length: 12.75,
      violations: 3.42,
      s2_share: 0.28,
    }
  - {
      where: { agent: sofai, actions: 4, tolerance: 1, p_rand: 0 },
      time_ms: 55.4,
      reward: -216.19,
      length: 43.72,
      violations: 0.76,
      s2_share: 0.22,
    }
