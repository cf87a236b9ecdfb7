"""Stands in for dunst or swaync. Its arguments are the name that it gives, and how many notifications it claims."""

import sys

import dbus
import dbus.service
from dbus.mainloop.glib import DBusGMainLoop
from gi.repository import GLib

name, count = sys.argv[1], dbus.UInt32(sys.argv[2])


class Notifications(dbus.service.Object):
    @dbus.service.method("org.freedesktop.Notifications", out_signature="ssss")
    def GetServerInformation(self):
        return name, "", "", "1.2"

    @dbus.service.method(dbus.PROPERTIES_IFACE, in_signature="ss", out_signature="v")
    def Get(self, interface, key):
        return {("org.dunstproject.cmd0", "displayedLength"): count}[interface, key]


class ControlCentre(dbus.service.Object):
    @dbus.service.method("org.erikreider.swaync.cc", out_signature="u")
    def NotificationCount(self):
        return count

    @dbus.service.method("org.erikreider.swaync.cc", out_signature="b")
    def GetVisibility(self):
        return False


bus = dbus.SessionBus(mainloop=DBusGMainLoop())
Notifications(bus, "/org/freedesktop/Notifications")
ControlCentre(bus, "/org/erikreider/swaync/cc")
owned = dbus.service.BusName("org.freedesktop.Notifications", bus)
print("ready", flush=True)
GLib.MainLoop().run()
