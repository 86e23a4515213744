"""A small environment, and the glue that makes it a world. Put your own environment in the place of Corridor."""

import random

from midca_world import Fact, Observation, Parameters, serve

LEFT, RIGHT, SWITCH, TAKE = range(4)


class Corridor:
    """Rooms in a row, with a parcel in one. Like most environments, it has numbers for its states and actions."""

    def __init__(self, seed: int, length: int) -> None:
        chance = random.Random(seed)
        self.length = length
        self.robot, self.parcel = chance.sample(range(length), 2)
        self.lit = {room for room in range(length) if chance.random() < 0.3}
        self.found = False
        self.moves = 0

    def step(self, action: int) -> bool:
        self.moves += 1
        if action == LEFT and self.robot > 0:
            self.robot -= 1
        elif action == RIGHT and self.robot < self.length - 1:
            self.robot += 1
        elif action == SWITCH:
            self.lit.add(self.robot)
        elif action == TAKE and self.robot == self.parcel and self.robot in self.lit:
            self.found = True
        else:
            return False
        return True


class Glue:
    """It only translates. The rules are the environment's, and the agent is to learn them."""

    def reset(self, seed: int, parameters: Parameters) -> None:
        self.env = Corridor(seed, parameters.get("rooms", 5))

    def act(self, action: int) -> bool:
        return self.env.step(action)

    def observe(self) -> Observation[int]:
        env = self.env
        rooms = [f"room{number}" for number in range(env.length)]
        here = rooms[env.robot]
        facts: list[Fact] = [("at", here), ("carrying",) if env.found else ("parcel-in", rooms[env.parcel])]
        facts += [("lit", rooms[number]) for number in env.lit]
        for one, other in zip(rooms, rooms[1:]):
            facts += [("door", one, other), ("door", other, one)]
        # What each of the environment's actions amounts to here.
        steps: list[tuple[Fact, int]] = [(("switch-on", here), SWITCH), (("take", here), TAKE)]
        for action, number in [(LEFT, env.robot - 1), (RIGHT, env.robot + 1)]:
            if 0 <= number < env.length:
                steps.append((("walk", here, rooms[number]), action))
        return Observation(
            facts=facts,
            steps=steps,
            objects=dict.fromkeys(rooms, "room"),
            goals=[("carrying",)],
            measures={"found": 100 * env.found},
            done=env.found or env.moves >= 30,
        )


glue = Glue()
serve(
    ["(walk ?from - room ?to - room)", "(switch-on ?room - room)", "(take ?room - room)"],
    glue.reset,
    glue.observe,
    glue.act,
)
