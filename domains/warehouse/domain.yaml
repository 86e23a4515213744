version: 1
description: Two robots work at the same time, learn how long a drive takes, and cancel a step that cannot end well.

problems: [rounds, vault, jam]

events:
  slam: { seen: true }

script:
  - { problem: vault, time: 21, step: (slam gate) }

timing:
  variation: 0.05
  stuck: [(drive ant yard south), (drive bee yard south)]

phrases:
  ship ?crate: (shipped ?crate)

agents:
  informed: { model: world.pddl }
