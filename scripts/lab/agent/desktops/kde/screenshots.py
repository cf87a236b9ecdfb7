"""Stands in for KWin's screenshot effect, which is not loaded without a GPU device.

It answers CaptureArea as KWin 6.3's screenshotdbusinterface2.cpp does, from the pixels that KWin has drawn into Xvfb.
With a third argument, it saves a PNG of all monitors there instead.
"""

import glob
import json
import mmap
import os
import struct
import sys
import threading
import time

import cairo
from gi.repository import Gio, GLib

NAME = "org.kde.KWin.ScreenShot2"
INTERFACE = f"""<node><interface name="{NAME}"><method name="CaptureArea">
  <arg type="i"/><arg type="i"/><arg type="u"/><arg type="u"/><arg type="a{{sv}}"/><arg type="h"/>
  <arg type="a{{sv}}" direction="out"/>
</method></interface></node>"""
PREMULTIPLIED_ARGB = 6
FRAME_SECONDS = 1 / 60

framebuffer_path, monitors_path, *png_path = sys.argv[1:]


def open_framebuffer():
    """Xvfb keeps it in X's dump format: a header, a table of colours, and the rows."""
    with open(framebuffer_path, "r+b") as file:
        memory = mmap.mmap(file.fileno(), 0)
    header = struct.unpack_from(">20I", memory)
    rows = memoryview(memory)[header[0] + 12 * header[19] :]
    return cairo.ImageSurface.create_for_data(rows, cairo.FORMAT_RGB24, header[4], header[5], header[12])


def read_monitors():
    with open(monitors_path) as file:
        return json.load(file)


def draw(x, y, width, height):
    """The area, at the highest scale among the monitors that it touches."""
    monitors = [
        each
        for each in read_monitors()
        if -width < x - each["x"] < each["extent"]["width"] and -height < y - each["y"] < each["extent"]["height"]
    ]
    scale = max([1] + [each["scale"] for each in monitors])
    picture = cairo.ImageSurface(cairo.FORMAT_ARGB32, int(width * scale + 0.5), int(height * scale + 0.5))
    framebuffer = open_framebuffer()
    for each in monitors:
        context = cairo.Context(picture)
        context.translate(round((each["x"] - x) * scale), round((each["y"] - y) * scale))
        # Without OpenGL, KWin does not turn a monitor's picture, but stretches it to fill the window.
        context.scale(*(scale * each["extent"][side] / each[side] for side in ("width", "height")))
        context.set_source_surface(framebuffer, -each["left"], 0)
        context.rectangle(0, 0, each["width"], each["height"])
        context.fill()
    picture.flush()
    return picture


def ask(bus, name, path, method, arguments=None):
    return bus.call_sync(name, path, name, method, arguments, None, 0, -1, None).unpack()


def is_granted(bus, sender):
    daemon = ("org.freedesktop.DBus", "/org/freedesktop/DBus")
    (pid,) = ask(bus, *daemon, "GetConnectionUnixProcessID", GLib.Variant("(s)", (sender,)))
    lines = {f'Exec="{os.readlink(f"/proc/{pid}/exe")}"', f"X-KDE-DBUS-Restricted-Interfaces={NAME}"}
    for path in glob.glob(os.path.expanduser("~/.local/share/applications/*.desktop")):
        with open(path) as file:
            if lines <= set(file.read().splitlines()):
                return True
    return False


def capture(bus, sender, arguments, invocation):
    if not is_granted(bus, sender):
        message = "The process is not authorized to take a screenshot"
        return invocation.return_dbus_error(f"{NAME}.Error.NoAuthorized", message)
    # The real one draws a frame first. Here KWin gets the time to draw one, and Xvfb to show it.
    for _ in range(2):
        ask(bus, "org.kde.KWin", "/KWin", "currentDesktop")
        time.sleep(FRAME_SECONDS)
    picture = draw(*arguments[:4])
    facts = {"width": picture.get_width(), "height": picture.get_height(), "stride": picture.get_stride()}
    reply = {key: GLib.Variant("u", value) for key, value in {**facts, "format": PREMULTIPLIED_ARGB}.items()}
    with os.fdopen(invocation.get_message().get_unix_fd_list().steal_fds()[arguments[5]], "wb") as pipe:
        invocation.return_value(GLib.Variant("(a{sv})", ({**reply, "type": GLib.Variant("s", "raw")},)))
        pipe.write(picture.get_data())


def on_call(bus, sender, _path, _interface, _method, arguments, invocation):
    threading.Thread(target=capture, args=(bus, sender, arguments.unpack(), invocation)).start()


if png_path:
    placed = read_monitors()
    ends = [(each["x"] + each["extent"]["width"], each["y"] + each["extent"]["height"]) for each in placed]
    draw(0, 0, *map(max, zip(*ends))).write_to_png(png_path[0])
else:
    session = Gio.bus_get_sync(Gio.BusType.SESSION)
    interface = Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0]
    session.register_object("/org/kde/KWin/ScreenShot2", interface, on_call)
    Gio.bus_own_name_on_connection(session, NAME, 0, lambda *_: print("ready", flush=True))
    GLib.MainLoop().run()
