"""Crafter (Hafner, 2022) as an open world. It reports what is on a player's screen, and none of the game's rules."""

from __future__ import annotations

import re
from typing import Any

import crafter
from midca_world import Fact, Observation, Parameters, View, serve

COLUMNS, ROWS = 9, 7
STEPS = [(name.replace("_", "-"),) for name in crafter.constants.actions]


class Game(crafter.Env):  # type: ignore[misc]
    def _obs(self) -> None:
        """No pixels are needed, and drawing them takes most of a step's time."""

    def _balance_chunk(self, chunk: object, objs: Any) -> None:
        """The game draws from a set that is ordered by address, so a seed would not repeat an episode."""
        super()._balance_chunk(chunk, sorted(objs, key=lambda each: tuple(each.pos)))


class Glue:
    def reset(self, seed: int, parameters: Parameters) -> None:
        self.game: Any = Game(seed=seed)
        self.game.reset()
        self.world, self.player = self.game._world, self.game._player
        self.start = self.player.pos.tolist()
        self.reward, self.done = 0.0, False

    def act(self, action: int) -> bool:
        """The game takes any action at any time, and does not say whether it did anything."""
        _, self.reward, self.done, _ = self.game.step(action)
        return True

    def cell(self, x: int, y: int) -> str | tuple[str, str]:
        """A thing is named after its sprite, whichever way that points."""
        ground, thing = self.world[x, y]
        if thing is None or thing is self.player:
            return str(ground or "void")
        return ground, re.sub("-(left|right|up|down)$", "", thing.texture)

    def observe(self) -> Observation[int]:
        player, (x, y), (x0, y0) = self.player, self.player.pos.tolist(), self.start
        left, top = x - COLUMNS // 2, y - ROWS // 2
        values: dict[Fact, float] = {(item.replace("_", "-"),): count for item, count in player.inventory.items()}
        unlocked = {name.replace("_", "-"): int(count > 0) for name, count in player.achievements.items()}
        achieved = [name for name, is_unlocked in unlocked.items() if is_unlocked]
        return Observation(
            facts=[("achieved", name) for name in achieved],
            objects=dict.fromkeys(achieved, "object"),
            steps=[(step, action) for action, step in enumerate(STEPS)],
            values={**values, ("daylight",): round(self.world.daylight, 1)},
            view=View(
                at=(x - x0, y - y0),
                facing=tuple(player.facing),
                corner=(left - x0, top - y0),
                cells=[[self.cell(left + i, top + j) for i in range(COLUMNS)] for j in range(ROWS)],
            ),
            running=[("sleep",)] if player.sleeping else [],
            reward=self.reward,
            measures=unlocked,
            done=self.done,
        )


glue = Glue()
serve([f"({name})" for (name,) in STEPS], glue.reset, glue.observe, glue.act, wait=lambda: glue.act(0))
