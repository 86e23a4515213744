"""Runs OLAM (Lamanna et al., IJCAI 2021) from empty operators: olam_run.py BLANK TRUE PROBLEM...

It prints one JSON object: the learned domain, and the actions that it tried.
"""

import json
import random
import sys
from typing import Any

from olam.modeling.PDDLenv import PDDLEnv
from olam.OLAM import OLAM
from unified_planning.io import PDDLReader
from unified_planning.shortcuts import SequentialSimulator, get_environment


def main(blank: str, true: str, *problems: str) -> None:
    get_environment().credits_stream = None
    random.seed(1)
    tried: list[object] = []
    step = PDDLEnv.step

    # Its trajectories leave out the steps that were refused.
    def counted(env: PDDLEnv, action: object) -> Any:
        tried.append(action)
        return step(env, action)

    PDDLEnv.step = counted
    learner = OLAM(blank)
    domain = ""
    for problem in problems:
        domain, _ = learner.run(SequentialSimulator(problem=PDDLReader().parse_problem(true, problem)))
    print(json.dumps({"domain": str(domain), "actions": len(tried)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
