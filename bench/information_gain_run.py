"""Runs AMLGym's information-gain agent from empty operators: information_gain_run.py BLANK TRUE PROBLEM ACTIONS SECONDS

It prints one JSON object: the learned domain, and the actions that it tried. The agent takes one problem.
"""

import json
import sys
import time
from typing import Any

from information_gain_aml.algorithms.information_gain import InformationGainLearner
from information_gain_aml.core.up_adapter import UPAdapter
from unified_planning.exceptions import UPInvalidActionError
from unified_planning.io import PDDLReader
from unified_planning.shortcuts import SequentialSimulator, get_environment


def main(blank: str, true: str, problem: str, actions: str, seconds: str) -> None:
    get_environment().credits_stream = None
    deadline = time.monotonic() + float(seconds)
    task = PDDLReader().parse_problem(true, problem)
    simulator = SequentialSimulator(problem=task)
    learner = InformationGainLearner(blank, problem, max_iterations=int(actions), num_workers=0)

    def facts(state: Any) -> Any:
        return UPAdapter.up_state_to_fluent_set(state, task)

    state, tried = simulator.get_initial_state(), 0
    seen = facts(state)
    while not learner.has_converged() and time.monotonic() < deadline:
        name, objects = learner.select_action(seen)
        if not task.has_action(name):
            break
        tried += 1
        try:
            after = simulator.apply(state, task.action(name), [task.object(each) for each in objects])
        except UPInvalidActionError:
            # That is how the simulator refuses a step for a fact that never changes.
            after = None
        later = None if after is None else facts(after)
        learner.observe(seen, name, objects, after is not None, later)
        if after is not None:
            state, seen = after, later
    print(json.dumps({"domain": learner.to_pddl_string(), "actions": tried}))


if __name__ == "__main__":
    main(*sys.argv[1:])
