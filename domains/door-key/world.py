"""MiniGrid's DoorKey as a world. The contents of cells come from the agent's own view, put onto a fixed map."""

from typing import Any

import gymnasium
from midca_world import Fact, Observation, Parameters, serve
from minigrid.core.actions import Actions
from minigrid.core.constants import DIR_TO_VEC, IDX_TO_OBJECT, STATE_TO_IDX

WAYS = ["east", "south", "west", "north"]
AHEAD = [Actions.forward, Actions.pickup, Actions.drop, Actions.toggle]
DOOR_STATES = {
    STATE_TO_IDX["open"]: [],
    STATE_TO_IDX["closed"]: ["closed"],
    STATE_TO_IDX["locked"]: ["closed", "locked"],
}


class DoorKey:
    def reset(self, seed: int, parameters: Parameters) -> None:
        size = int(parameters.get("size", 8))
        self.env: Any = gymnasium.make("MiniGrid-DoorKey-8x8-v0", size=size)
        self.view, _ = self.env.reset(seed=seed)
        self.reward, self.terminated, self.truncated = 0.0, False, False
        self.cells = {(x, y): f"c{x}-{y}" for x in range(size) for y in range(size)}
        self.map: list[Fact] = [("clockwise", WAYS[i - 1], way) for i, way in enumerate(WAYS)]
        for (x, y), cell in self.cells.items():
            for way, (dx, dy) in zip(WAYS, DIR_TO_VEC):
                if other := self.cells.get((x + dx, y + dy)):
                    self.map.append(("next", cell, way, other))

    def act(self, action: Actions) -> None:
        self.view, self.reward, self.terminated, self.truncated, _ = self.env.step(action)

    def observe(self) -> Observation[Actions]:
        grid, turn = self.env.unwrapped, self.view["direction"]
        here, way, ahead = self.cells[tuple(grid.agent_pos)], WAYS[turn], self.cells[tuple(grid.front_pos)]
        facts: list[Fact] = [*self.map, ("at", here), ("facing", way)]
        visible = []
        for place, cell in self.cells.items():
            spot = grid.relative_coords(*place)
            index, _, state = self.view["image"][spot] if spot else (0, 0, 0)
            thing = IDX_TO_OBJECT[index]
            if cell == here:
                # There the view shows what the agent carries.
                facts += [(f"carrying-{thing}",)] if thing != "empty" else []
            elif thing != "unseen":
                visible.append(cell)
                words = [thing, *(DOOR_STATES[state] if thing == "door" else [])]
                facts += [(word, cell) for word in words if word != "empty"]
        return Observation(
            facts=facts,
            steps=[
                (("left", way, WAYS[turn - 1]), Actions.left),
                (("right", way, WAYS[(turn + 1) % 4]), Actions.right),
                *(((action.name, here, way, ahead), action) for action in AHEAD),
            ],
            objects={**dict.fromkeys(self.cells.values(), "cell"), **dict.fromkeys(WAYS, "way")},
            goals=["(exists (?cell - cell) (and (at ?cell) (goal ?cell)))"],
            visible=visible,
            complete=["(at ?)", "(facing ?)", "(next ? ? ?)", "(clockwise ? ?)"],
            measures={"reward": self.reward, "escaped": 100 * self.terminated},
            done=self.terminated or self.truncated,
        )


game = DoorKey()
serve(
    [
        "(left ?from - way ?to - way)",
        "(right ?from - way ?to - way)",
        *(f"({action.name} ?here - cell ?way - way ?ahead - cell)" for action in AHEAD),
    ],
    game.reset,
    game.observe,
    game.act,
)
