"""Turns an environment into a world for midca, from a few functions.

Importing this module keeps standard input and output for the protocol: whatever is printed from then on goes to
standard error. Start a script as `python3 -m midca_world world.py`, and that holds for all of its imports too.
"""

from __future__ import annotations

import json
import math
import os
import re
import runpy
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, NoReturn, TextIO, TypeVar

__all__ = ["Fact", "Observation", "Parameters", "View", "name", "serve"]

Action = TypeVar("Action")
Fact = tuple[object, ...]
"""A predicate, function or step with its arguments, such as ("at", "key", "hall")."""
Parameters = Mapping[str, Any]


@dataclass
class View:
    """What is in sight of a map. x grows to the right, and y downwards."""

    at: Iterable[int]
    facing: Iterable[int]
    """The way to the cell that the agent faces, such as (0, 1)."""
    corner: Iterable[int]
    """The place of the first cell of the first row."""
    cells: Iterable[Iterable[str | tuple[str, str]]]
    """Row by row, each cell's ground, or a pair of its ground and the thing on it."""


@dataclass
class Observation(Generic[Action]):
    """The environment as it is now."""

    facts: Iterable[Fact]
    steps: Iterable[tuple[Fact, Action]] | Mapping[Fact, Action]
    """Pairs of a step and the environment's action that it amounts to here. Any other step is refused."""
    allowed: Iterable[Action] | None = None
    """The actions that the environment would accept, if it says so. An empty one says that this is a dead end."""
    objects: Mapping[Any, str] = field(default_factory=dict)
    """The types of the objects that the problem does not declare."""
    goals: Iterable[Fact | str] = ()
    """Facts to bring about, or conditions in PDDL. Each is asked for once in an episode."""
    values: Mapping[Fact, float] = field(default_factory=dict)
    visible: Iterable[object] | None = None
    """If not all is in sight, the objects that are. The facts are then whole only for those."""
    complete: Iterable[str] = ()
    """Forms of fact that are reported wherever they hold, in sight or not, such as "(at ?)"."""
    measures: Mapping[str, float] = field(default_factory=dict)
    """For reports. No agent reads them."""
    done: bool = False
    reward: float | None = None
    """What the last action earned, and 0 at the start. An agent with no goal learns from it."""
    time: float | None = None
    """The environment's clock."""
    running: Iterable[Fact] | None = None
    """Where act() returns as soon as a step has begun: the steps that have not ended."""
    failed: Iterable[Fact] = ()
    """The steps that have ended without their effect since the last observation."""
    view: View | None = None
    """It makes this an open world."""


def _fail(mistake: str) -> NoReturn:
    """A traceback would show only this module's lines, and not the user's."""
    sys.exit(f"midca_world: {mistake}")


class _Name(str):
    """Already in PDDL, so it is no rival to the text that it came from."""


_originals: dict[tuple[str, str], str] = {}


@lru_cache(maxsize=100_000)
def _spelled(text: str) -> str:
    return _Name(re.sub(r"[^a-z0-9_-]+", "-", re.sub(r"^(?![a-z])", "n", text.lower())))


def _word(thing: object, role: str) -> str:
    if isinstance(thing, _Name):
        return thing
    text = "-".join(map(str, thing)) if isinstance(thing, tuple) else str(thing)
    word = _spelled(text)
    if _originals.setdefault((role, word), text) != text:
        _fail(f"the {role}s {_originals[role, word]!r} and {text!r} would both be called {word}; rename one")
    return word


def name(thing: object) -> str:
    """An object's name in PDDL: `wooden-door` for "Wooden door", `n3` for 3, and `n1-2` for (1, 2)."""
    return _word(thing, "object")


def _text(fact: object, place: str, role: str = "predicate") -> str:
    if not isinstance(fact, (tuple, list)) or not fact:
        _fail(f'{place} has {fact!r} where a tuple such as ("at", "hall") or ("lit",) belongs')
    return f"({' '.join([_word(fact[0], role), *map(name, fact[1:])])})"


def _number(value: Any, place: str) -> float:
    if not hasattr(value, "__float__") or not math.isfinite(value):
        _fail(f"{place} is {value!r}, which is not a finite number")
    return float(value)


def _view(view: View) -> dict[str, object]:
    if not isinstance(view, View):
        _fail(f"Observation.view must be a View, and is {view!r:.80}")
    places = {key: [int(each) for each in getattr(view, key)] for key in ("at", "facing", "corner")}
    cells = [[" ".join(map(name, cell if isinstance(cell, tuple) else [cell])) for cell in row] for row in view.cells]
    return {**places, "cells": cells}


def _checked(seen: Observation[Action]) -> Observation[Action]:
    if not isinstance(seen, Observation):
        _fail(f"observe() must return an Observation, and returned {seen!r:.80}")
    for key in ("objects", "values", "measures"):
        if not isinstance(value := getattr(seen, key), Mapping):
            _fail(f"Observation.{key} must be a dict, and is {value!r:.80}")
    for key in ("facts", "steps", "allowed", "goals", "visible", "complete", "running", "failed"):
        value = getattr(seen, key)
        is_absent = value is None and key in ("allowed", "visible", "running")
        if not is_absent and (isinstance(value, str) or not isinstance(value, Iterable)):
            _fail(f"Observation.{key} must be a list, and is {value!r:.80}")
    return seen


def _arities(actions: list[str]) -> dict[str, int]:
    heads = [re.match(r"\s*\(\s*([^\s()]+)", each) if isinstance(each, str) else None for each in actions]
    if not heads or not all(heads):
        _fail('serve() needs a list of actions, each such as "(move ?from - room ?to - room)"')
    return {head[1].lower(): head.string.count("?") for head in heads if head}


class _Episode(Generic[Action]):
    def __init__(
        self, arities: Mapping[str, int], observe: Callable[[], Observation[Action]], act: Callable[[Action], object]
    ) -> None:
        self.arities, self.observe, self.act = arities, observe, act
        self.named: set[str] = set()
        self.asked: set[str] = set()
        self.steps: dict[str, Action] = {}
        self.started: dict[str, Action] = {}
        self.is_listed = False

    def key(self, step: str) -> str:
        return f"({' '.join(step.strip('() ').lower().split())})"

    def take(self, step: str) -> bool | None:
        """An action has no arguments to be wrong about, so a step whose own are not the real ones never reaches it."""
        key = self.key(step)
        if key not in self.steps:
            return False
        self.started.setdefault(key, self.steps[key])
        ok = self.act(self.steps[key])
        if ok is None:
            return self.is_listed or None
        # By name, so that NumPy's counts too. A reward of 0 must not pass for a refusal.
        if type(ok).__name__ not in ("bool", "bool_"):
            _fail(f"act() must return True, False or None, and returned {ok!r:.80}")
        return bool(ok)

    def step(self, step: Fact, place: str = "Observation.steps") -> str:
        text = _text(step, place, "action")
        verb, *arguments = text.strip("()").split()
        if verb not in self.arities:
            _fail(f"{place} has {text}, but the actions given to serve() are {', '.join(self.arities)}")
        if len(arguments) != self.arities[verb]:
            _fail(f"{place} has {text}, but serve() was told that {verb} takes {self.arities[verb]}")
        return text

    def offered(self, seen: Observation[Action], allowed: list[Action] | None) -> dict[str, Action]:
        steps: dict[str, Action] = {}
        for pair in seen.steps.items() if isinstance(seen.steps, Mapping) else seen.steps:
            if not isinstance(pair, (tuple, list)) or len(pair) != 2:
                _fail(f"Observation.steps has {pair!r:.80} where a pair of a step and an action belongs")
            text, own = self.step(pair[0]), pair[1]
            if allowed is not None and own not in allowed:
                continue
            first = steps.setdefault(text, own)
            if first is not own and first != own:
                _fail(f"Observation.steps maps {first!r:.40} and {own!r:.40} to one step, {text}; give each its own")
        return steps

    def goal(self, goal: Fact | str) -> str:
        is_pddl = isinstance(goal, str) and goal.lstrip().startswith("(")
        return str(goal) if is_pddl else _text(goal, "Observation.goals")

    def reply(self, ok: bool | None = None, has_acted: bool = True) -> dict[str, object]:
        seen = _checked(self.observe())
        self.is_listed = seen.allowed is not None
        allowed = None if seen.allowed is None else list(seen.allowed)
        steps = self.offered(seen, allowed)
        self.steps = {} if seen.done else steps
        objects = {name(each): _word(kind, "type") for each, kind in seen.objects.items()}
        goals = [goal for goal in dict.fromkeys(map(self.goal, seen.goals)) if goal not in self.asked]
        values = {_text(fluent, "Observation.values"): value for fluent, value in seen.values.items()}
        running = None if seen.running is None else [self.step(each, "Observation.running") for each in seen.running]
        self.started = {text: action for text, action in self.started.items() if text in (running or ())}
        reply = {
            "ok": ok,
            "facts": sorted({_text(fact, "Observation.facts") for fact in seen.facts}),
            "applicable": sorted(steps) if self.is_listed else None,
            "objects": {each: kind for each, kind in objects.items() if each not in self.named} or None,
            "goals": goals or None,
            "values": {key: _number(value, f"the value of {key}") for key, value in values.items()} or None,
            "visible": None if seen.visible is None else sorted(set(map(name, seen.visible))),
            "complete": list(seen.complete) or None,
            "measures": {key: _number(value, f"the measure {key}") for key, value in seen.measures.items()} or None,
            "reward": None if seen.reward is None else _number(seen.reward if has_acted else 0, "the reward"),
            "time": None if seen.time is None else _number(seen.time, "the time"),
            "running": running,
            "failed": [self.step(each, "Observation.failed") for each in seen.failed] or None,
            "view": None if seen.view is None else _view(seen.view),
            "done": bool(seen.done) or None,
        }
        self.named.update(objects)
        self.asked.update(goals)
        return {key: value for key, value in reply.items() if value is not None}


def _stand_still() -> None:
    pass


def serve(
    actions: Iterable[str] | Callable[[], Iterable[str]],
    reset: Callable[[int, Parameters], object],
    observe: Callable[[], Observation[Action]],
    act: Callable[[Action], bool | None],
    wait: Callable[[], object] = _stand_still,
    wait_until: Callable[[float], object] | None = None,
    cancel: Callable[[Action], object] = lambda _: None,
) -> None:
    """Answers an agent's requests until its input ends.

    actions: The steps' names and parameters, such as "(move ?from - room ?to - room)". Where they depend on the
        episode, a function that gives them after each reset.
    reset: Starts an episode, given its seed and parameters.
    observe: Describes the environment, and changes nothing. It is called once after each request.
    act: Carries out one of the environment's actions. It may say whether that was accepted. If it does not, and there
        is no `allowed` either, an action that changes nothing counts as refused.
    wait: Lets a cycle pass, which has a reward of its own. By default the environment stands still.
    wait_until: Lets the clock run to a time, or until something happens first. By default wait is called.
    cancel: Stops a running action. By default it goes on.
    """
    signatures = [] if callable(actions) else list(actions)
    arities = {} if callable(actions) else _arities(signatures)
    for role, function in {"reset": reset, "observe": observe, "act": act, "wait": wait, "cancel": cancel}.items():
        if not callable(function):
            _fail(f"serve() needs a function for {role}, and was given {function!r:.80}")
    episode = _Episode(arities, observe, act)
    for line in _requests:
        request = json.loads(line)
        if request["type"] == "reset":
            _originals.clear()
            reset(request.get("seed", 0), request.get("parameters", {}))
            if callable(actions):
                signatures = list(actions())
                arities = _arities(signatures)
            episode = _Episode(arities, observe, act)
            reply = {"actions": signatures, **episode.reply()}
        elif request["type"] == "act":
            has_acted = episode.key(request["action"]) in episode.steps
            reply = episode.reply(episode.take(request["action"]), has_acted)
        else:
            has_acted = False
            if request["type"] == "cancel":
                if (key := episode.key(request["action"])) in episode.started:
                    cancel(episode.started[key])
            elif wait_until and "until" in request:
                wait_until(request["until"])
                has_acted = True
            else:
                wait()
                has_acted = wait is not _stand_still
            reply = episode.reply(has_acted=has_acted)
        print(json.dumps(reply), file=_replies, flush=True)


def _claim_streams() -> tuple[TextIO, TextIO]:
    """Swaps the file descriptors, since C libraries and child processes do not go through sys.stdout."""
    streams = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    # Unbuffered, what is printed shows at once, and is not lost if the world is killed.
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return streams


if __name__ != "__main__":
    _requests, _replies = _claim_streams()
elif len(sys.argv) < 2:
    sys.exit("usage: python3 -m midca_world SCRIPT [ARGUMENT...]")
else:
    __import__("midca_world")
    del sys.argv[0]
    sys.path.insert(0, os.path.dirname(os.path.abspath(sys.argv[0])))
    runpy.run_path(sys.argv[0], run_name="__main__")
