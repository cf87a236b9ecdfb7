"""The contender that walks an app with libatspi, reading every node's role, name, states and extents."""

import json
import sys
import time

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi


def children(node):
    return [node.get_child_at_index(index) for index in range(node.get_child_count())]


def walk(node):
    box = node.get_extents(Atspi.CoordType.WINDOW)
    yield node.get_role(), node.get_name(), node.get_state_set(), box.width if box.x > -(2**24) else None
    for child in children(node):
        yield from walk(child)


for line in sys.stdin:
    pid = json.loads(line)["pid"]
    started = time.monotonic() * 1000
    desktop = Atspi.get_desktop(0)
    desktop.clear_cache()
    app = next(app for app in children(desktop) if app.get_process_id() == pid)
    nodes = [node for frame in children(app) for node in walk(frame)]
    ms = time.monotonic() * 1000 - started
    buttons = [[name, width] for role, name, _, width in nodes if role == Atspi.Role.BUTTON]
    print(json.dumps({"startedMs": started, "ms": ms, "answer": {"buttons": buttons, "nodes": len(nodes)}}), flush=True)
