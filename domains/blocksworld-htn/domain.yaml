version: 1
description: A builder follows HDDL's methods, plans again from the lowest task when a child meddles, and learns a method that it lacks.

parameters: {}
problems: [meddled, buried]

events:
  meddle: { seen: true }
script:
  - { problem: meddled, cycle: 2, step: (meddle e c) }
