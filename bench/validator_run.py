"""unified-planning's verdicts for validators-in-time.mjs. Each line of input has a task and a plan."""

import functools
import json
import sys
from typing import Any

from unified_planning.engines import ValidationResultStatus
from unified_planning.engines.plan_validator import TimeTriggeredPlanValidator
from unified_planning.io import PDDLReader
from unified_planning.plans import TimeTriggeredPlan


@functools.cache
def task_of(domain: str, problem: str) -> Any:
    return PDDLReader().parse_problem_string(domain, problem)


for line in sys.stdin:
    domain, problem, text = json.loads(line)
    task = task_of(domain, problem)
    validator = TimeTriggeredPlanValidator()
    validator.skip_checks = True
    result = validator.validate(task, PDDLReader().parse_plan_string(task, text) if text else TimeTriggeredPlan([]))
    reason = " ".join(each.message for each in result.log_messages or [])
    print(json.dumps({"valid": result.status == ValidationResultStatus.VALID, "reason": reason[:300]}))
