"""Tells when the desktop has finished with a click, however busy the machine is."""

import os
import time

PATIENCE_S = 3
RESTLESS_PATIENCE_S = 0.4
# Longer than the gap between two frames of an animation.
INTERVAL_S = 0.05
IDLE_NS = 1_500_000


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


def time_used(pid):
    """Nanoseconds, of the main thread, which is where animations run."""
    try:
        with open(f"/proc/{pid}/schedstat", "rb", buffering=0) as stat:
            return int(stat.read().split()[0])
    except (OSError, IndexError):
        return 0


def others():
    return [int(name) for name in os.listdir("/proc") if name.isdigit() and int(name) != os.getpid()]


def await_idle(was_restless):
    """Returns whether it gave up. An app that animates for good is never idle, and is then waited for only briefly."""
    deadline = time.monotonic() + (RESTLESS_PATIENCE_S if was_restless else PATIENCE_S)
    used = sum(map(time_used, others()))
    while time.monotonic() < deadline:
        time.sleep(INTERVAL_S)
        pids = others()
        earlier, used = used, sum(map(time_used, pids))
        if abs(used - earlier) < IDLE_NS and not any(map(has_work, reversed(pids))):
            return False
    return True
