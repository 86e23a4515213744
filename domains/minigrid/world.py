"""Any MiniGrid task as a world. What the cells hold comes from the agent's own view, put onto a fixed map."""

import re
from collections.abc import Iterator
from typing import Any

import gymnasium
from midca_world import Fact, Observation, Parameters, serve
from minigrid.core.actions import Actions
from minigrid.core.constants import COLOR_NAMES, DIR_TO_VEC

WAYS = ["east", "south", "west", "north"]
THINGS = ["key", "ball", "box"]
NAMED = rf"({'|'.join(COLOR_NAMES)}) ({'|'.join(THINGS)})"
PLACE = "?here - cell ?way - way ?ahead - cell"
Place = tuple[int, int]


def goals_in(mission: str) -> list[str]:
    """The mission as PDDL. For one that is not understood, the agent has only the reward to go by."""
    if found := re.search(rf"(?:pick up|get|fetch) (?:the|a) {NAMED}$", mission):
        return [f"(carrying {found[1]}-{found[2]})"]
    if re.fullmatch("open the door", mission):
        return ["(exists (?cell - cell) (and (door ?cell) (open ?cell)))"]
    return ["(exists (?cell - cell) (and (at ?cell) (goal ?cell)))"] if "goal" in mission else []


class MiniGrid:
    def reset(self, seed: int, parameters: Parameters) -> None:
        options = {"size": int(parameters["size"])} if "size" in parameters else {}
        self.env: Any = gymnasium.make(f"MiniGrid-{parameters.get('task', 'DoorKey-8x8')}-v0", **options)
        self.view, _ = self.env.reset(seed=seed)
        self.game = self.env.unwrapped
        self.reward, self.terminated, self.truncated = 0.0, False, False
        self.cells = {(x, y): f"c{x}-{y}" for x in range(self.game.width) for y in range(self.game.height)}
        self.things = {f"{colour}-{kind}" for colour, kind in re.findall(NAMED, self.view["mission"])}
        self.map: list[Fact] = [("clockwise", WAYS[i - 1], way) for i, way in enumerate(WAYS)]
        for (x, y), cell in self.cells.items():
            for way, (dx, dy) in zip(WAYS, DIR_TO_VEC):
                if other := self.cells.get((x + dx, y + dy)):
                    self.map.append(("next", cell, way, other))

    def act(self, action: Actions) -> bool:
        before = self.snapshot()
        self.view, self.reward, self.terminated, self.truncated, _ = self.env.step(action)
        return self.snapshot() != before

    def snapshot(self) -> tuple[object, ...]:
        return tuple(self.game.agent_pos), self.game.agent_dir, self.game.grid.encode().tobytes(), self.terminated

    def thing(self, item: Any) -> str | None:
        if not item or item.type not in THINGS:
            return None
        self.things.add(name := f"{item.color}-{item.type}")
        return name

    def is_in_view(self, place: Place) -> bool:
        spot = self.game.relative_coords(*place)
        return spot is not None and bool(self.view["image"][spot][0])

    def contents(self, place: Place) -> Iterator[Fact]:
        item, cell = self.game.grid.get(*place), self.cells[place]
        if thing := self.thing(item):
            yield "lies", thing, cell
        else:
            yield item.type if item else "empty", cell
        if item and item.type == "door":
            yield "painted", cell, item.color
            yield "open" if item.is_open else "closed", cell
            yield from [("locked", cell)] if item.is_locked else []

    def observe(self) -> Observation[Actions]:
        game, turn = self.game, self.game.agent_dir
        here, way, ahead = self.cells[tuple(game.agent_pos)], WAYS[turn], self.cells[tuple(game.front_pos)]
        seen = [place for place in self.cells if self.is_in_view(place)]
        held, faced = self.thing(game.carrying), self.thing(game.grid.get(*game.front_pos))
        facts: list[Fact] = [*self.map, ("at", here), ("facing", way)]
        facts.append(("carrying", held) if held else ("empty-handed",))
        facts += [fact for place in seen for fact in self.contents(place)]
        for thing in self.things:
            colour, kind = thing.split("-")
            facts += [(kind, thing), ("colour", thing, colour)]
        if self.terminated and self.reward <= 0:
            facts.append(("dead",))
        steps: list[tuple[Fact, Actions]] = [
            (("left", way, WAYS[turn - 1]), Actions.left),
            (("right", way, WAYS[(turn + 1) % 4]), Actions.right),
            (("forward", here, way, ahead), Actions.forward),
            (("toggle", here, way, ahead), Actions.toggle),
        ]
        for action, named in [(Actions.pickup, faced), (Actions.drop, held)]:
            steps += [((action.name, here, way, ahead, named), action)] if named else []
        known = {**dict.fromkeys(WAYS, "way"), **dict.fromkeys(COLOR_NAMES, "colour")}
        known |= dict.fromkeys(sorted(self.things), "thing")
        return Observation(
            facts=facts,
            steps=steps,
            objects={**dict.fromkeys(self.cells.values(), "cell"), **known},
            goals=goals_in(self.view["mission"]),
            visible=[*(self.cells[place] for place in seen), *known],
            complete=["(at ?)", "(facing ?)", "(carrying ?)", "(next ? ? ?)", "(clockwise ? ?)"],
            reward=self.reward,
            measures={"reward": self.reward, "won": 100 * (self.terminated and self.reward > 0)},
            done=self.terminated or self.truncated,
        )


world = MiniGrid()
serve(
    [
        "(left ?from - way ?to - way)",
        "(right ?from - way ?to - way)",
        f"(forward {PLACE})",
        f"(toggle {PLACE})",
        f"(pickup {PLACE} ?thing - thing)",
        f"(drop {PLACE} ?thing - thing)",
    ],
    world.reset,
    world.observe,
    world.act,
)
