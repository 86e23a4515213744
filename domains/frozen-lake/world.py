"""Gymnasium's FrozenLake as a world."""

from typing import Any

import gymnasium
from midca_world import Fact, Observation, Parameters, serve

WAYS = ["left", "down", "right", "up"]


def cell(row: int, column: int) -> str:
    return f"c{row}-{column}"


class Lake:
    def reset(self, seed: int, parameters: Parameters) -> None:
        name = {"4x4": "FrozenLake-v1", "8x8": "FrozenLake8x8-v1"}[parameters.get("map", "4x4")]
        self.env: Any = gymnasium.make(name, is_slippery=parameters.get("slippery", True))
        self.state, _ = self.env.reset(seed=seed)
        self.reward, self.terminated, self.truncated = 0.0, False, False

    def act(self, action: int) -> None:
        self.state, self.reward, self.terminated, self.truncated, _ = self.env.step(action)

    def observe(self) -> Observation[int]:
        lake = self.env.unwrapped
        letters = {(row, column): lake.desc[row, column] for row in range(lake.nrow) for column in range(lake.ncol)}
        here = cell(*divmod(self.state, lake.ncol))
        facts: list[Fact] = [("at", here)]
        facts += [("hole", cell(*place)) for place, letter in letters.items() if letter == b"H"]
        facts += [("left-of", cell(row, column - 1), cell(row, column)) for row, column in letters if column > 0]
        facts += [("above", cell(row - 1, column), cell(row, column)) for row, column in letters if row > 0]
        return Observation(
            facts=facts,
            steps=[((way, here), action) for action, way in enumerate(WAYS)],
            allowed=[] if self.terminated else range(len(WAYS)),
            objects={cell(*place): "cell" for place in letters},
            goals=[("at", cell(*place)) for place, letter in letters.items() if letter == b"G"],
            measures={"crossed": 100 * self.reward},
            done=self.terminated or self.truncated,
        )


lake = Lake()
serve([f"({way} ?from - cell)" for way in WAYS], lake.reset, lake.observe, lake.act)
