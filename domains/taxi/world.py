"""Gymnasium's Taxi as a world."""

from typing import Any

import gymnasium
from midca_world import Fact, Observation, Parameters, serve

MOVES = {"south": (1, 0), "north": (-1, 0), "east": (0, 1), "west": (0, -1)}
PICKUP, DROPOFF = 4, 5
CELLS = {(row, column): f"c{row}-{column}" for row in range(5) for column in range(5)}


class Taxi:
    def __init__(self) -> None:
        self.env: Any = None
        self.is_rainy: bool | None = None

    def reset(self, seed: int, parameters: Parameters) -> None:
        is_rainy = bool(parameters.get("rain", False))
        if is_rainy != self.is_rainy:
            self.env, self.is_rainy = gymnasium.make("Taxi-v4", is_rainy=is_rainy), is_rainy
        self.state, self.info = self.env.reset(seed=seed)
        self.has_goal = bool(parameters.get("goal", True))
        self.reward, self.total, self.terminated, self.truncated = 0.0, 0.0, False, False

    def act(self, action: int) -> None:
        self.state, self.reward, self.terminated, self.truncated, self.info = self.env.step(action)
        self.total += self.reward

    def map(self) -> list[Fact]:
        """What the picture of the town shows."""
        town = self.env.unwrapped
        facts: list[Fact] = [("stand", CELLS[place]) for place in town.locs]
        for (row, column), cell in CELLS.items():
            for way, (down, right) in MOVES.items():
                if other := CELLS.get((row + down, column + right)):
                    facts.append((f"{way}-of", other, cell))
                    if town.desc[1 + row, 1 + 2 * column + right] == b"|":
                        facts.append(("wall", cell, other))
        return facts

    def observe(self) -> Observation[int]:
        row, column, passenger, destination = self.env.unwrapped.decode(self.state)
        here = CELLS[row, column]
        stands = [CELLS[place] for place in self.env.unwrapped.locs]
        steps: list[tuple[Fact, int]] = [(("pickup", here), PICKUP), (("dropoff", here), DROPOFF)]
        for action, (way, (down, right)) in enumerate(MOVES.items()):
            steps.append(((way, here, CELLS.get((row + down, column + right), here)), action))
        return Observation(
            facts=[
                *self.map(),
                *([] if self.has_goal else [("destination", stands[destination])]),
                ("taxi-at", here),
                ("passenger-at", stands[passenger]) if passenger < len(stands) else ("in-taxi",),
            ],
            steps=steps,
            allowed=self.info["action_mask"].nonzero()[0].tolist(),
            objects=dict.fromkeys(CELLS.values(), "cell"),
            goals=[("passenger-at", stands[destination])] if self.has_goal else [],
            reward=None if self.has_goal else self.reward,
            measures={"reward": self.total, "delivered": 100 * self.terminated},
            done=self.terminated or self.truncated,
        )


taxi = Taxi()
serve(
    [*(f"({way} ?from - cell ?to - cell)" for way in MOVES), "(pickup ?at - cell)", "(dropoff ?at - cell)"],
    taxi.reset,
    taxi.observe,
    taxi.act,
)
