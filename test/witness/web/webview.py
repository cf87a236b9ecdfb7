"""webview.py 3|4 URL WIDTH HEIGHT: a WebKitGTK page below a bar of GTK's own, as in a Tauri app or Epiphany."""

import os
import sys

import gi

major, url, width, height = sys.argv[1:5]
# Its own sandbox cannot nest in the lab's.
os.environ["WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS"] = "1"
os.environ["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
gi.require_version("Gtk", f"{major}.0")
gi.require_version(*(("WebKit2", "4.1") if major == "3" else ("WebKit", "6.0")))
from gi.repository import GLib, Gtk

if major == "3":
    from gi.repository import WebKit2 as WebKit
else:
    from gi.repository import WebKit

Gtk.init([]) if major == "3" else Gtk.init()
window = Gtk.Window(default_width=int(width), default_height=int(height))
view = WebKit.WebView(vexpand=True, margin_start=9)
view.get_settings().set_enable_smooth_scrolling(False)
view.connect("notify::title", lambda *_: window.set_title(view.get_title() or ""))
view.load_uri(url)
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for child in (Gtk.Button(label="Home"), view):
    box.add(child) if major == "3" else box.append(child)
window.add(box) if major == "3" else window.set_child(box)
window.show_all() if major == "3" else window.present()
view.grab_focus()
GLib.MainLoop().run()
