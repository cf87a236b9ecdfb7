"""dialogs.py gtk3|adwaita: controls whose handlers ask a question. It prints what ran."""

import sys

import gi

is_gtk3 = sys.argv[1] == "gtk3"
gi.require_version("Gtk", "3.0" if is_gtk3 else "4.0")
from gi.repository import GLib, Gtk


def say(text):
    print("did", text, flush=True)


def gtk3():
    window, box = Gtk.Window(title="Questions"), Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=8)

    def ask(*_):
        """It runs a main loop of its own, inside whatever call led here."""
        say("Ask")
        dialog = Gtk.Dialog(title="Sure", transient_for=window, modal=True)
        dialog.add_button("OK", Gtk.ResponseType.OK)
        dialog.run()
        dialog.destroy()
        say("OK")

    bar, title = Gtk.MenuBar(), Gtk.MenuItem(label="File", submenu=Gtk.Menu())
    title.get_submenu().add(Gtk.MenuItem(label="New"))
    bar.add(title)
    button, choice = Gtk.Button(label="Ask", margin_top=80), Gtk.ComboBoxText()
    button.connect("clicked", ask)
    for name in "Keep", "Erase":
        choice.append_text(name)
    choice.connect("changed", ask)
    Gtk.Settings.get_default().props.gtk_enable_animations = True
    switch = Gtk.Switch(halign=Gtk.Align.START)
    switch.get_accessible().set_name("Loud")
    for child in bar, button, choice, switch:
        box.add(child)
    more = Gtk.Expander(label="More", vexpand=True)
    more.connect("activate", lambda _: say("More"))
    box.add(more)
    pages = Gtk.Notebook(show_tabs=False)
    pages.add(box)
    window.add(pages)
    window.show_all()


def adwaita():
    gi.require_version("Adw", "1")
    from gi.repository import Adw

    Adw.init()
    box = Gtk.Box(spacing=8, valign=Gtk.Align.START)
    window = Adw.Window(title="Questions", content=box)

    def ask(_):
        dialog = Adw.AlertDialog(heading="Sure")
        dialog.add_response("ok", "OK")
        dialog.connect("response", lambda *_: say("OK"))
        dialog.present(window)
        say("Ask")

    for name, handler in ("Ask", ask), ("Behind", lambda _: say("Behind")):
        button = Gtk.Button(label=name)
        button.connect("clicked", handler)
        box.append(button)
    window.present()


gtk3() if is_gtk3 else adwaita()
GLib.MainLoop().run()
