version: 1
description: A scale weighs only if it has been zeroed since it was last carried, and the world never says whether it has.
world:
  command: node world.mjs
