"""A world with one step that takes time. Its argument names a fault."""

import sys

from midca_world import Observation, serve

FAULT = sys.argv[-1]
now, due, is_baked = 0.0, None, False


def reset(seed: int, parameters: dict[str, object]) -> None:
    global now, due, is_baked
    now, due, is_baked = 0.0, None, False


def act(action: str) -> bool:
    global due
    if due is not None or is_baked:
        return False
    due = now + (1e300 if FAULT == "endless" else 30)
    return True


def wait_until(time: float) -> None:
    global now, due, is_baked
    now = time if due is None else min(time, due)
    if now == due:
        due, is_baked = None, True


def cancel(action: str) -> None:
    global due
    if FAULT != "stubborn":
        due = None


def observe() -> Observation[str]:
    return Observation(
        facts=[("baked",)] if is_baked else [],
        steps=[(("bake",), "bake")],
        goals=[("baked",)],
        time=-now if FAULT == "backwards" else now,
        running=[] if due is None else [("bake",)],
        failed=[("bake",)] if FAULT == "twice" and is_baked else [],
    )


serve(["(bake)"], reset, observe, act, wait_until=wait_until, cancel=cancel)
