"""TextWorld's generated games as a world. The agent gets the game's facts, and not its prose."""

import tempfile
from pathlib import Path
from typing import Any

import textworld
from midca_world import Fact, Observation, Parameters, serve
from textworld.generator import KnowledgeBase, QuestGenerationError, make_game

TYPES = {"r": "room", "d": "door", "c": "container", "s": "supporter", "o": "item", "k": "key", "f": "food"}
# There is one player and one inventory, so they go into the predicate's name.
FOLDED = {("at", "P"): "player-at", ("in", "I"): "holding"}
ONLY_PROSE = ("look", "inventory", "examine")
RULES = {key: rule for key, rule in KnowledgeBase.default().rules.items() if not key.startswith(ONLY_PROSE)}


def slots(rule: Any) -> list[Any]:
    return [each for each in rule.placeholders if each.type in TYPES]


def verb(rule: Any) -> str:
    """`open-door` for the rule open/d."""
    return "-".join(TYPES.get(word, word) for word in rule.name.split("/"))


def signature(rule: Any) -> str:
    parameters = (f"?{TYPES[each.type]}{'2' * each.name.count(chr(39))} - {TYPES[each.type]}" for each in slots(rule))
    return f"({verb(rule)} {' '.join(parameters)})"


def generate(seed: int, parameters: Parameters) -> Any:
    options = textworld.GameOptions()
    options.seeds = seed
    options.nb_rooms = int(parameters.get("rooms", 5))
    options.nb_objects = int(parameters.get("objects", 10))
    options.quest_length = int(parameters.get("quest", 5))
    return make_game(options)


class Game:
    def reset(self, seed: int, parameters: Parameters) -> None:
        try:
            self.game = generate(seed, parameters)
        except QuestGenerationError:
            self.game = generate(seed + 1, parameters)
        with tempfile.TemporaryDirectory() as folder:
            self.game.save(path := str(Path(folder, "game.json")))
            self.env = textworld.start(path)
        self.state = self.env.reset()
        self.moves_left = int(parameters.get("moves", 100))

    def act(self, command: str) -> None:
        self.state, _, _ = self.env.step(command)
        self.moves_left -= 1

    def called(self, variable: Any) -> str:
        return str(self.game.infos[variable.name].name)

    def fact(self, proposition: Any) -> Fact:
        words = [FOLDED.get((proposition.name, each.type)) for each in proposition.arguments]
        predicate = next(filter(None, words), proposition.name.replace("_", "-"))
        return (predicate, *(self.called(each) for each in proposition.arguments if each.type in TYPES))

    def observe(self) -> Observation[str]:
        steps: list[tuple[Fact, str]] = []
        for action, command in zip(self.state["_valid_actions"], self.state["_valid_commands"]):
            if rule := RULES.get(action.name):
                steps.append(((verb(rule), *(self.called(action.mapping[each]) for each in slots(rule))), command))
        things = [each for fact in self.state["_facts"] for each in fact.arguments if each.type in TYPES]
        return Observation(
            facts=map(self.fact, self.state["_facts"]),
            steps=steps,
            allowed=[command for _, command in steps],
            objects={self.called(each): TYPES[each.type] for each in things},
            goals=map(self.fact, self.game.quests[0].win_events[0].condition.preconditions),
            measures={"won": 100 * self.state.won},
            done=self.state.won or self.state.lost or self.moves_left == 0,
        )


game = Game()
serve(map(signature, RULES.values()), game.reset, game.observe, game.act)
