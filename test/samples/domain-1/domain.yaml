# Optional, like everything here but agent.pddl and the problems.
version: 1
description: A robot delivers parcels, and learns that it needs light to find them.
