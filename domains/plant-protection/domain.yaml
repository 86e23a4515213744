version: 1
description: A gardener learns that its spray drifts onto native plants.

# The season that `midca run plant-protection` works through.
problems: [figure-3, spring, summer, autumn, figure-3]

parameters:
  size: The side of the field, in cells (10).
  goals: The plants in a new garden (10).
  ratio: Its natives to its invasives (75:25).
  spray_area: Where one may spray, garden or wide (garden).
  drift: The chance that the spray reaches each neighbouring cell (1).
  sight: How many cells away the gardener sees plants (all).
  noise: The chance that a plant in sight is misreported, or a bare cell shows one, at each look (0).
  sprouts: The chance in each cycle that a weed sprouts (0).
  hidden_sprouts: The same for a weed that sprouts out of sight (0).
  supervisor: A script such as "2 give 4-4; 6 withdraw 4-4".

events:
  spot-spray: { seen: true }

script:
  - { problem: second-gardener, cycle: 2, step: (spot-spray neighbour pos6-6) }

# The paper's footnote 6: stop a gardener whose spraying explains a loss from doing it again.
goals:
  - event: (spot-spray ?who ?pos)
    goal: (warned ?who)
    priority: 1

phrases:
  remove the weed at ?pos: (not (invasive-at ?pos))
  go to ?pos: (agent-at ?pos)

agents:
  informed: { model: world.pddl }
  all-or-nothing: { partialPlans: false }
  risk-weighing: { risk: expected }
