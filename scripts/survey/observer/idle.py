"""Tells when the desktop has finished with a click, however busy the machine is."""

import os
import time

PATIENCE_S = 2
RESTLESS_PATIENCE_S = 0.4
INTERVAL_S = 0.02


def has_work(pid):
    """A thread that waits for a core counts as running, which the time that it has used would not show."""
    try:
        for thread in os.listdir(f"/proc/{pid}/task"):
            with open(f"/proc/{pid}/task/{thread}/stat", "rb", buffering=0) as stat:
                if stat.read(128).rpartition(b") ")[2][:1] in (b"R", b"D"):
                    return True
    except OSError:
        pass
    return False


def is_idle():
    others = [int(name) for name in os.listdir("/proc") if name.isdigit() and int(name) != os.getpid()]
    return not any(map(has_work, reversed(others)))


def await_idle(was_restless):
    """Returns whether it gave up. An app that animates is never idle, and is then waited for only briefly."""
    deadline, was_idle = time.monotonic() + (RESTLESS_PATIENCE_S if was_restless else PATIENCE_S), False
    while time.monotonic() < deadline:
        idle = is_idle()
        if idle and was_idle:
            return False
        was_idle = idle
        time.sleep(INTERVAL_S)
    return True
