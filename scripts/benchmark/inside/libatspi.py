"""The contender that uses libatspi. `walk` reads every node's role, name, states and extents; `press` runs an action."""

import json
import sys
import time

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi


def children(node):
    return [node.get_child_at_index(index) for index in range(node.get_child_count())]


def app_of(pid):
    desktop = Atspi.get_desktop(0)
    desktop.clear_cache()
    return next(app for app in children(desktop) if app.get_process_id() == pid)


def walk(node):
    box = node.get_extents(Atspi.CoordType.WINDOW)
    yield node.get_role(), node.get_name(), node.get_state_set(), {"width": box.width} if box.x > -(2**24) else None
    for child in children(node):
        yield from walk(child)


def prepare_walk(pid):
    def call():
        nodes = [node for frame in children(app_of(pid)) for node in walk(frame)]
        buttons = [{"name": name, "bounds": box} for role, name, _, box in nodes if role == Atspi.Role.BUTTON]
        return {"elements": buttons, "nodes": len(nodes)}

    return call


def prepare_press(pid, name):
    left = [app_of(pid)]
    while left[-1].get_role() != Atspi.Role.BUTTON or left[-1].get_name() != name:
        left += reversed(children(left.pop()))
    return lambda: left[-1].do_action(0)


print("{}", flush=True)
for line in sys.stdin:
    job = json.loads(line)
    call = {"walk": prepare_walk, "press": prepare_press}[job["name"]](**job["args"])
    started_at, started = time.time() * 1000, time.monotonic()
    answer = call()
    ms = (time.monotonic() - started) * 1000
    print(json.dumps({"startedAt": started_at, "ms": ms, "said": json.dumps(answer), "failed": False}), flush=True)
