"""An outside world in plain Python: rooms in a row, whose doors must be opened before one can walk through."""

import json
import sys

ROOMS = ["hall", "study", "vault"]
DOORS = {("door", a, b) for a, b in zip(ROOMS, ROOMS[1:])}
facts: set[tuple[str, ...]] = set()

for line in sys.stdin:
    request = json.loads(line)
    reply: dict[str, object] = {}
    if request["type"] == "reset":  # request["problem"] is the problem's path, for a world that wants to read it
        facts = DOORS | {("in", "hall")}
        reply["actions"] = ["(open ?a ?b)", "(walk ?a ?b)"]
    elif request["type"] == "act":
        name, here, there = request["action"].strip("()").split()
        at_door = {("in", here), ("door", here, there)} <= facts
        reply["ok"] = at_door and (name == "open" or ("opened", here, there) in facts)
        if reply["ok"] and name == "open":
            facts.add(("opened", here, there))
        elif reply["ok"]:
            facts = facts - {("in", here)} | {("in", there)}
    reply["facts"] = sorted(f"({' '.join(fact)})" for fact in facts)
    print(json.dumps(reply), flush=True)
