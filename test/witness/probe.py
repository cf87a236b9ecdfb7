"""A GTK 3 window of one colour that logs every key, button, drag motion and wheel notch as a line of JSON.

Under the name `slow`, it works for 2.5 s before it draws at a larger size than its first.
"""

import json
import sys
import time

import gi

gi.require_version("Gdk", "3.0")
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, GLib, Gtk

MODIFIERS = {
    "ctrl": Gdk.ModifierType.CONTROL_MASK,
    "shift": Gdk.ModifierType.SHIFT_MASK,
    "alt": Gdk.ModifierType.MOD1_MASK,
}


def direction(event):
    smooth, dx, dy = event.get_scroll_deltas()
    if not smooth:
        return event.get_scroll_direction()[1].value_nick
    return "down" if dy > 0 else "up" if dy < 0 else "right" if dx > 0 else "left" if dx < 0 else None


def describe(event):
    kind = Gdk.EventType
    if event.type in (kind.KEY_PRESS, kind.KEY_RELEASE):
        return {"event": "+" if event.type == kind.KEY_PRESS else "-", "key": Gdk.keyval_name(event.keyval)}
    if event.type in (kind.BUTTON_PRESS, kind.BUTTON_RELEASE):
        return {"event": "press" if event.type == kind.BUTTON_PRESS else "release", "button": event.get_button()[1]}
    if event.type == kind.MOTION_NOTIFY and event.state & Gdk.ModifierType.BUTTON1_MASK:
        return {"event": "drag"}
    if event.type == kind.SCROLL:
        return {"event": "scroll", "direction": direction(event)} if direction(event) else None
    return None


def log(_, event):
    described = describe(event)
    if described:
        _, x, y = event.get_coords()
        held = [name for name, mask in MODIFIERS.items() if event.get_state()[1] & mask]
        print(json.dumps({**described, "x": x, "y": y, "modifiers": held}), flush=True)
    return described is not None


def labour(_, size):
    until = time.monotonic() + (2.5 if sys.argv[1] == "slow" and size.width > 550 else 0)
    while time.monotonic() < until:
        pass


def paint(_, cairo):
    cairo.set_source_rgb(0, 1, 1)
    cairo.paint()


GLib.set_prgname(sys.argv[1])
window = Gtk.Window(title="Probe", default_width=500, default_height=400)
area = Gtk.DrawingArea(can_focus=True)
area.add_events(Gdk.EventMask.ALL_EVENTS_MASK & ~Gdk.EventMask.POINTER_MOTION_HINT_MASK)
area.connect("draw", paint)
area.connect("size-allocate", labour)
area.connect("event", log)
area.connect("realize", lambda _: area.get_window().set_event_compression(False))
window.add(area)
window.show_all()
Gtk.main()
