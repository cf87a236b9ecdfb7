"""A real window with a made-up accessible tree, which has the fault that the first argument names.

With `gtk3` as the second, it claims to be of that toolkit, whose trees are searched for popups.
"""

import os
import sys
import time

os.environ.update(NO_AT_BRIDGE="1", GIO_USE_VFS="local")

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gio, GLib, Gtk

FAULT = sys.argv[1]
BASE = "/org/a11y/atspi/accessible/"
SHOWN = 1 << 8 | 1 << 24 | 1 << 25 | 1 << 30
MANAGES_DESCENDANTS = 1 << 31
ROLES = {"root": 75, "frame": 23, "group": 39, "table": 55, "button": 43}
CHILDREN = {"root": ["frame"], "frame": ["group", "button"], "group": [], "table": [], "button": []}
if FAULT == "cycle":
    CHILDREN["group"] = ["frame", "group"]
if FAULT == "endless":
    CHILDREN["group"] = ["table"]
if FAULT == "wide":
    ROLES.update(list1=31, list2=31)
    CHILDREN.update(group=["list1", "list2"], list1=[], list2=[])
COUNTS = {"table": 2**31 - 1, "list1": 30_000, "list2": 30_000}


def answer(name, member, arguments):
    if member == "Get":
        count = COUNTS.get(name, len(CHILDREN[name]))
        known = {"ChildCount": GLib.Variant("i", count), "Name": GLib.Variant("s", "Faulty" if name == "frame" else name)}
        if "gtk3" in sys.argv:
            known.update(ToolkitName=GLib.Variant("s", "gtk"), Version=GLib.Variant("s", "3.24"))
        return ("(v)", known[arguments[1]]) if arguments[1] in known else None
    return {
        "GetRole": ("(u)", ROLES[name]),
        "GetState": ("(au)", [SHOWN | (MANAGES_DESCENDANTS if name == "table" else 0), 0]),
        "GetExtents": ("((iiii))", (0, 0, 400, 300)),
        "GetChildren": ("(a(so))", [(bus.get_unique_name(), BASE + child) for child in CHILDREN[name]]),
    }.get(member)


def serve(_, message, incoming):
    if not incoming or message.get_message_type() != Gio.DBusMessageType.METHOD_CALL:
        return message
    name, member = message.get_path().removeprefix(BASE), message.get_member()
    print(name, member, flush=True)
    if FAULT == "quits" and name == "button":
        os._exit(0)
    if FAULT == "freezes" and name == "group":
        return None
    if FAULT == "slow" and name == "button" and not sys.stdin.closed:
        print("busy", flush=True)
        time.sleep(0.3)
        sys.stdin.readline()
        sys.stdin.close()
    found = name in ROLES and answer(name, member, message.get_body())
    if found:
        reply = message.new_method_reply()
        reply.set_body(GLib.Variant(found[0], (found[1],)))
    else:
        reply = message.new_method_error_literal("org.freedesktop.DBus.Error.UnknownMethod", member)
    bus.send_message(reply, Gio.DBusSendMessageFlags.NONE)
    return None


# Making it keeps Python's lock during a bus call, which the filter would then hold up.
window = Gtk.Window(title="Faulty", default_width=400, default_height=300)
session = Gio.bus_get_sync(Gio.BusType.SESSION)
(address,) = session.call_sync("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1)
flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
bus = Gio.DBusConnection.new_for_address_sync(address, flags)
bus.add_filter(serve)
root = GLib.Variant("((so))", ((bus.get_unique_name(), BASE + "root"),))
bus.call_sync("org.a11y.atspi.Registry", BASE + "root", "org.a11y.atspi.Socket", "Embed", root, None, 0, -1)
window.connect("delete-event", lambda *_: FAULT == "stays" and not print("asked to close", flush=True))
window.show_all()
Gtk.main()
