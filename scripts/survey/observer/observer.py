"""Says what the desktop's apps show, with none of the product's code. Each line of input gets one line of JSON.

It calls AT-SPI over the bus itself: libatspi answers from a cache, and over private connections that keep working
when an app has stopped answering the bus.
"""

import json
import sys

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, Gio, GLib

from idle import await_idle

PATIENCE_MS = 20_000
TEXT_LENGTH = 2000
# A table with more cells, such as a spreadsheet, is known only by its selected rows and what shows around it.
MANAGED_CHILDREN = 300
# A spreadsheet has more, and a click can select a million rows.
SELECTABLE_CHILDREN = 100_000
ATSPI = "org.a11y.atspi."
REGISTRY = ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
SHELL = {"gnome-shell", "mutter-x11-frames", "kwin"}
State, Role = Atspi.StateType, Atspi.Role
STATES = {name: int(getattr(State, name.upper())) for name in
          ("checked", "pressed", "selected", "expanded", "indeterminate", "enabled", "sensitive")}
SHOWING, MANAGES, FOCUSABLE = int(State.SHOWING), int(State.MANAGES_DESCENDANTS), int(State.FOCUSABLE)
MENUS = {int(Role.MENU), int(Role.POPUP_MENU)}
MENU_ITEMS = {int(Role.MENU_ITEM), int(Role.CHECK_MENU_ITEM), int(Role.RADIO_MENU_ITEM)}
NAMED_BY_TEXT = {int(Role.LABEL), int(Role.PUSH_BUTTON), int(Role.MENU_ITEM), int(Role.MENU)}
GROUPS = {int(Role.PANEL), int(Role.FILLER), int(Role.GROUPING), int(Role.LABEL), int(Role.IMAGE), int(Role.SEPARATOR)}


def connect():
    reply = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1)
    flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
    return Gio.DBusConnection.new_for_address_sync(reply[0], flags)


def method(interface, name, arguments=None):
    return ATSPI + interface, name, arguments


def attribute(interface, name):
    return "org.freedesktop.DBus.Properties", "Get", GLib.Variant("(ss)", (ATSPI + interface, name))


QUESTIONS = {
    "role": method("Accessible", "GetRole"),
    "interfaces": method("Accessible", "GetInterfaces"),
    "states": method("Accessible", "GetState"),
    "children": method("Accessible", "GetChildren"),
    "rows": method("Table", "GetSelectedRows"),
    "toolkit": attribute("Application", "ToolkitName"),
    "count": attribute("Accessible", "ChildCount"),
    "name": attribute("Accessible", "Name"),
    "parent": attribute("Accessible", "Parent"),
    "value": attribute("Value", "CurrentValue"),
    "text": method("Text", "GetText", GLib.Variant("(ii)", (0, -1))),
    "extents": method("Component", "GetExtents", GLib.Variant("(u)", (int(Atspi.CoordType.WINDOW),))),
}


def unpack(question, value):
    """`Variant.unpack` would take most of a reading's time."""
    if question == "children":
        pairs = (value.get_child_value(index) for index in range(value.n_children()))
        return [(pair.get_child_value(0).get_string(), pair.get_child_value(1).get_string()) for pair in pairs]
    if question == "states":
        return int.from_bytes(value.get_data_as_bytes().get_data(), "little")
    if question == "name":
        return value.get_variant().get_string()
    return value.print_(False) if question == "extents" else value.unpack()


def role_name(number):
    return Atspi.role_get_name(number) if number < Role.LAST_DEFINED else str(number)


class Frozen(Exception):
    pass


class Observer:
    def __init__(self):
        self.bus = connect()
        self.apps = {}
        self.kinds = {}
        self.announced = {}
        self.heard = True
        self.loads = 0
        self.bus.signal_subscribe(None, ATSPI + "Event.Document", "LoadComplete", None, None, 0, self.on_load)
        for interface in "Event.Object", "Event.Window":
            self.bus.signal_subscribe(None, ATSPI + interface, None, None, None, 0, self.on_event)
        # Qt's popups are in no tree, and only this event reveals them.
        self.bus.signal_subscribe(None, ATSPI + "Event.Object", "StateChanged", None, "showing", 0, self.on_showing)
        # Nor is a menu of GTK 3's that belongs to a widget, which says only that it has the focus.
        self.bus.signal_subscribe(None, ATSPI + "Event.Object", "StateChanged", None, "focused", 0, self.on_focused)

    def is_shell(self, name):
        return self.apps.get((name, REGISTRY[1])) in SHELL

    def on_event(self, _, sender, *rest):
        self.heard = self.heard or not self.is_shell(sender)

    def on_load(self, *_):
        self.loads += 1

    def on_showing(self, _, sender, path, *rest):
        if rest[2].get_child_value(1).get_int32() and not self.is_shell(sender):
            self.announced[sender, path] = True
        else:
            self.announced.pop((sender, path), None)

    def on_focused(self, _, sender, path, *rest):
        if rest[2].get_child_value(1).get_int32() and not self.is_shell(sender):
            self.announced.setdefault((sender, path), False)

    def ask(self, wanted):
        """Answers all `(address, question)` at once. What has gone meanwhile is left out."""
        answers, pending, late = {}, set(wanted), []

        def answered(bus, result, key):
            pending.discard(key)
            try:
                answers[key] = unpack(key[1], bus.call_finish(result).get_child_value(0))
            except GLib.Error as error:
                if error.matches(Gio.io_error_quark(), Gio.IOErrorEnum.TIMED_OUT):
                    late.append(key)

        for key in list(pending):
            self.bus.call(*key[0], *QUESTIONS[key[1]], None, 0, PATIENCE_MS, None, answered, key)
        while pending:
            GLib.MainContext.default().iteration(True)
        if late:
            raise Frozen(f"{late[0][0][0]} did not answer on the accessibility bus for {PATIENCE_MS // 1000} s")
        return answers

    def learn_kinds(self, addresses):
        new = [address for address in addresses if address not in self.kinds]
        answers = self.ask([(address, question) for address in new for question in ("role", "interfaces")])
        for address in new:
            if (address, "role") in answers:
                self.kinds[address] = answers[address, "role"], answers.get((address, "interfaces"), [])
        return [address for address in addresses if address in self.kinds]

    def questions(self, address, states):
        role, interfaces = self.kinds[address]
        yield "name"
        yield "count" if states >> MANAGES & 1 else "children"
        if role not in GROUPS:
            yield "extents"
        if ATSPI + "Value" in interfaces:
            yield "value"
        # Qt calls a view of read-only text a label, and does not name it after that text.
        is_view = role == Role.LABEL and states >> FOCUSABLE & 1
        if ATSPI + "Text" in interfaces and (is_view or role not in NAMED_BY_TEXT):
            yield "text"

    def read_below(self, level, nodes):
        # The two nodes that join a WebKit page to its window never say that they show.
        joints = {}
        while level:
            states = {key[0]: bits for key, bits in self.ask([(address, "states") for address in level]).items()}
            showing = self.learn_kinds([each for each in states if states[each] >> SHOWING & 1 or joints.get(each)])
            wanted = [(address, each) for address in showing for each in self.questions(address, states[address])]
            for address in showing:
                role = self.kinds[address][0]
                held = [name for name, bit in STATES.items() if states[address] >> bit & 1]
                nodes[address] = {"roleNumber": role, "role": role_name(role), "states": held}
            for (address, question), answer in self.ask(wanted).items():
                nodes[address][question] = answer[:TEXT_LENGTH] if question == "text" else answer
            counts = {address: nodes[address].pop("count", 0) for address in showing}
            tables = [address for address in showing if 0 < counts[address] <= MANAGED_CHILDREN]
            large = [address for address in showing if MANAGED_CHILDREN < counts[address] <= SELECTABLE_CHILDREN]
            for (address, _), rows in self.ask([(address, "rows") for address in large]).items():
                nodes[address]["text"] = f"selected rows: {sorted(rows)}"[:TEXT_LENGTH]
            for (address, _), cells in self.ask([(address, "children") for address in tables]).items():
                nodes[address]["children"] = cells
            pairs = [(address, child) for address in showing for child in nodes[address].get("children", [])]
            joints = {child: 2 if child[0] != parent[0] else max(joints.get(parent, 0) - 1, 0) for parent, child in pairs}
            level = [child for _, child in pairs if child not in nodes]

    def frames(self):
        apps = self.ask([(REGISTRY, "children")]).get((REGISTRY, "children"), [])
        new = [(app, "name") for app in apps if app not in self.apps]
        self.apps.update({app: name for (app, _), name in self.ask(new).items()})
        # The shell's tree has its clock, the title bars, and a node for each of the apps' surfaces.
        apps = [app for app in apps if not self.is_shell(app[0])]
        answers = self.ask([(app, "children") for app in apps])
        return [frame for app in apps for frame in answers.get((app, "children"), [])]

    def read(self):
        nodes, roots = {}, self.frames()
        self.heard = False
        self.read_below(roots, nodes)
        strays = self.learn_kinds([address for address in self.announced
                                   if address not in nodes and not self.is_shell(address[0])])
        # The focus may go straight to one of such a menu's items.
        items = [(address, "parent") for address in strays
                 if self.kinds[address][0] in MENU_ITEMS and not self.announced.get(address)]
        menus = {parent for parent in self.ask(items).values() if parent not in nodes and parent not in strays}
        strays += self.learn_kinds(sorted(menus))
        toolkits = self.ask([((name, REGISTRY[1]), "toolkit") for name, _ in strays])
        qt = {app[0] for (app, _), toolkit in toolkits.items() if toolkit == "Qt"}
        popups = [address for address in strays if self.kinds[address][0] in MENUS
                  or address[0] in qt and self.announced.get(address)]
        self.read_below(popups, nodes)
        self.announced = {address: self.announced.get(address) for address in popups if address in nodes}
        return list(in_order(roots + popups, nodes, 0))


def in_order(addresses, nodes, depth):
    for address in addresses:
        if node := nodes.pop(address, None):
            children = node.pop("children", [])
            yield {"depth": depth, **node}
            yield from in_order(children, nodes, depth + 1)


def main():
    observer, restless = Observer(), False
    for line in sys.stdin:
        restless = await_idle(restless)
        try:
            command = line.strip()
            # This proves that every app answers, and brings in the events that it has sent.
            observer.frames()
            wanted = command == "read" or (command == "reread" and observer.heard)
            answer = {"nodes": observer.read() if wanted else None, "loads": observer.loads}
        except Frozen as error:
            answer = {"frozen": str(error)}
        # JSON has no infinity, which a range without limits may report.
        print(json.dumps(answer).replace(": NaN", ": null").replace(": Infinity", ": null"), flush=True)


main()
