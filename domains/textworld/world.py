"""A TextWorld quest, cooking game or game file as a world. The agent gets its facts, and not its prose."""

import sys
import tempfile
from pathlib import Path
from typing import Any

import textworld
from midca_world import Fact, Observation, Parameters, serve
from textworld.generator import QuestGenerationError, make_game

TYPES = {"r": "room", "d": "door", "c": "container", "s": "supporter", "o": "item", "k": "key", "f": "food"}
# There is one player, one inventory and one recipe, so they go into the predicate's name.
ONLY_ONE = ("P", "I", "RECIPE")
FOLDED = {("at", "P"): "player-at", ("in", "I"): "holding"}
ONLY_PROSE = ("look", "inventory", "examine")


def word(name: str) -> str:
    return TYPES.get(name, name)


def slots(rule: Any) -> list[Any]:
    return [each for each in rule.placeholders if each.type not in ONLY_ONE]


def verb(rule: Any) -> str:
    """`open-door` for the rule open/d."""
    return "-".join(map(word, rule.name.replace("_", "-").lower().split("/")))


def signature(rule: Any) -> str:
    kinds = [word(each.type) for each in slots(rule)]
    names = [kind + str(kinds[:i].count(kind) + 1 if kind in kinds[:i] else "") for i, kind in enumerate(kinds)]
    return f"({verb(rule)} {' '.join(f'?{name} - {kind}' for name, kind in zip(names, kinds))})"


def generate(seed: int, parameters: Parameters) -> Any:
    options = textworld.GameOptions()
    options.seeds = seed
    if parameters.get("game") == "cooking":
        from textworld.challenges.tw_cooking import cooking

        count = int(parameters.get("ingredients", 2))
        skills = {"open": True, "cook": True, "cut": True, "drop": False, "recipe_seed": 0, "split": None}
        return cooking.make({"recipe": count, "take": count, "go": int(parameters.get("rooms", 1)), **skills}, options)
    options.nb_rooms = int(parameters.get("rooms", 5))
    options.nb_objects = int(parameters.get("objects", 10))
    options.quest_length = int(parameters.get("quest", 5))
    return make_game(options)


def game_for(seed: int, parameters: Parameters) -> Any:
    name = str(parameters.get("game", "quest"))
    if name not in ("quest", "cooking"):
        # TextWorld saves the logic of a compiled game beside it.
        if not (file := Path(name).with_suffix(".json")).is_file():
            sys.exit(f'game must be "quest", "cooking" or the full path of a game, and there is no {file}')
        return textworld.Game.load(str(file))
    try:
        return generate(seed, parameters)
    except QuestGenerationError:
        return generate(seed + 1, parameters)


class Game:
    def reset(self, seed: int, parameters: Parameters) -> None:
        self.game = game_for(seed, parameters)
        self.rules = {key: rule for key, rule in self.game.kb.rules.items() if not key.startswith(ONLY_PROSE)}
        with tempfile.TemporaryDirectory() as folder:
            self.game.save(path := str(Path(folder, "game.json")))
            self.env = textworld.start(path)
        self.state = self.env.reset()
        self.moves_left = int(parameters.get("moves", 100))
        bases = [each.arguments for each in self.state["_facts"] if each.name == "base"]
        self.food_for = {entry: food for food, entry in bases}

    def act(self, command: str) -> None:
        self.state, _, _ = self.env.step(command)
        self.moves_left -= 1

    def called(self, variable: Any) -> str:
        return str(self.game.infos[variable.name].name or variable.name)

    def fact(self, proposition: Any) -> Fact:
        words = [FOLDED.get((proposition.name, each.type)) for each in proposition.arguments]
        predicate = next(filter(None, words), proposition.name.replace("_", "-"))
        things = [each for each in proposition.arguments if each.type not in ONLY_ONE]
        # What the cookbook says of an entry is said of its food, as in (recipe-diced carrot).
        if any(each in self.food_for for each in things):
            return "recipe-" + predicate, self.called(self.food_for[things[-1]])
        return predicate, *map(self.called, things)

    def goals(self) -> list[Fact]:
        """All that the quests ask for. What an earlier one has the player pick up, a later one may use up."""
        quests = [each for each in self.game.quests if each.win_events and not each.optional]
        asked = [[*map(self.fact, each.win_events[0].condition.preconditions)] for each in quests]
        return [fact for facts in asked for fact in facts if facts is asked[-1] or fact[0] != "holding"]

    def observe(self) -> Observation[str]:
        steps: list[tuple[Fact, str]] = []
        for action, command in zip(self.state["_valid_actions"], self.state["_valid_commands"]):
            if rule := self.rules.get(action.name):
                steps.append(((verb(rule), *(self.called(action.mapping[each]) for each in slots(rule))), command))
        facts = [each for each in self.state["_facts"] if each.name != "base"]
        things = [each for fact in facts for each in fact.arguments if each.type not in ONLY_ONE]
        return Observation(
            facts=map(self.fact, facts),
            steps=steps,
            allowed=[command for _, command in steps],
            objects={self.called(each): word(each.type) for each in things if each not in self.food_for},
            goals=self.goals(),
            measures={"won": 100 * self.state.won, "lost": 100 * self.state.lost},
            done=self.state.won or self.state.lost or self.moves_left == 0,
        )


game = Game()
serve(lambda: map(signature, game.rules.values()), game.reset, game.observe, game.act)
