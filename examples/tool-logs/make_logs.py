"""Logs of random calls to two tool APIs of the Berkeley Function Calling Leaderboard (Apache-2.0).

    pip install --no-deps bfcl-eval==2026.3.23 mpmath
    python3 make_logs.py vehicle|tickets FOLDER SESSIONS SEED

Each line has a call, and its error if it failed. Nothing else that the API returns or holds is logged.
"""

from __future__ import annotations

import importlib
import json
import random
import sys
from pathlib import Path
from typing import Any

SOURCE = "bfcl_eval.eval_checker.multi_turn_eval.func_source_code"
CALLS_PER_SESSION = 60
DOORS = ["driver", "passenger", "rear_left", "rear_right"]
IDS = {"ticket_id": [1, 2, 3, 4]}

# For each tool that has state or can fail, the values to draw for each argument.
Tools = dict[str, dict[str, list[Any]]]
VEHICLE: Tools = {
    "startEngine": {"ignitionMode": ["START", "START", "START", "STOP"]},
    "lockDoors": {"unlock": [False, False, False, True], "door": [DOORS, DOORS, *([door] for door in DOORS)]},
    "pressBrakePedal": {"pedalPosition": [1.0, 1.0, 1.0, 0.5, 0.0]},
    "releaseBrakePedal": {},
    "setCruiseControl": {"speed": [50, 65, 72], "activate": [True, False], "distanceToNextVehicle": [50, 100]},
    "fillFuelTank": {"fuelAmount": [5, 10, 20]},
    "activateParkingBrake": {"mode": ["engage", "release"]},
    "setHeadlights": {"mode": ["on", "off", "auto", "bright"]},
    "adjustClimateControl": {"temperature": [18, 21, 24], "fanSpeed": [20, 50, 120]},
    "displayCarStatus": {"option": ["fuel", "doors", "engine", "tires"]},
}
TICKETS: Tools = {
    "ticket_login": {"username": ["user1", "user2"], "password": ["secret"]},
    "logout": {},
    "create_ticket": {"title": ["Printer jam", "No network"], "priority": [1, 3, 5, 9]},
    "get_ticket": IDS,
    "close_ticket": IDS,
    "resolve_ticket": {**IDS, "resolution": ["Restarted", "Replaced"]},
    "edit_ticket": {**IDS, "updates": [{"priority": 2}, {"status": "Open"}, {"owner": "user2"}]},
    "get_user_tickets": {},
}
APIS = {"vehicle": ("vehicle_control", "VehicleControlAPI", VEHICLE), "tickets": ("ticket_api", "TicketAPI", TICKETS)}


def error_in(result: Any) -> str | None:
    first = result[0] if isinstance(result, list) and result else result
    if not isinstance(first, dict):
        return None
    return str(first["error"]) if "error" in first else "failed" if first.get("success") is False else None


def main(which: str, folder: str, sessions: str, seed: str) -> None:
    module, name, tools = APIS[which]
    rng = random.Random(int(seed))
    Path(folder).mkdir(parents=True, exist_ok=True)
    for session in range(int(sessions)):
        api = getattr(importlib.import_module(f"{SOURCE}.{module}"), name)()
        api._load_scenario({})
        with Path(folder, f"{session:03}.jsonl").open("w") as log:
            for tool in rng.choices(list(tools), k=CALLS_PER_SESSION):
                arguments = {key: rng.choice(values) for key, values in tools[tool].items()}
                error = error_in(getattr(api, tool)(**arguments))
                call = {"name": tool, "arguments": arguments}
                print(json.dumps({**call, "error": error} if error else call), file=log)


if __name__ == "__main__":
    main(*sys.argv[1:])
