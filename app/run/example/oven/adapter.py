#!/usr/bin/env python3
"""An adapter for the microwave example. With --fault, the oven takes its door for shut once a time is set."""

import argparse
import json
import sys

from oven import Ignored, Oven

# What to do for each input of the model.
CONTROLS = {
    "open": Oven.open_door,
    "close": Oven.close_door,
    "tset": Oven.add_time,
    "run": Oven.start,
    "tout": Oven.time_out,
    "interrupt": Oven.pull_door,
}


def step(oven, name, args):
    """Works one control, and reports what the oven shows in the model's words."""
    if name not in CONTROLS:
        return {"ok": False, "message": f"the oven has no input {name!r}; is this the microwave's suite?"}
    try:
        CONTROLS[name](oven, **args)
    except Ignored:
        return {"refused": True}
    if name == "tset":
        return {"output": "Clock", "returns": oven.clock}
    if oven.heating:
        return {"output": "Work"}
    return {"output": "DOpen" if oven.door_open else "DClose"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fault", action="store_true", help="switch the oven's fault on")
    faulty = parser.parse_args().fault
    oven = Oven(faulty)
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if request.get("reset"):
            oven = Oven(faulty)
            answer = {"ok": True}
        else:
            answer = step(oven, request.get("input"), request.get("args", {}))
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
