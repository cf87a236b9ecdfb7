"""What is the same in GTK 3 and GTK 4."""

import os

from gi.repository import GLib, Gtk

from ledger import Ledger


class SharedLedger(Ledger):
    def run(self):
        GLib.set_prgname(self.title.lower())
        self.start()
        self.status = Gtk.Label(label="Nothing booked", width_chars=18)
        self.pad = Gtk.DrawingArea(height_request=70)
        entry, keep = Gtk.Entry(), Gtk.CheckButton(label="Keep")
        entry.connect("changed", lambda _: self.log("text", value=entry.get_text()))
        keep.connect("toggled", lambda _: self.log("toggle"))
        buttons = [Gtk.Button(label=name) for name in ("Book", "Undo", "Print")]
        for button in buttons:
            button.connect("clicked", lambda button: self.clicked(button.get_label()))
        label = Gtk.Label(label="Note", mnemonic_widget=entry)
        bar = self.box(Gtk.Orientation.HORIZONTAL, [*buttons, label, entry, keep, self.status])
        scroll = Gtk.ScrolledWindow(child=self.table(), vexpand=True)
        scroll.get_vadjustment().connect("value-changed", lambda _: self.log("scroll"))
        self.window = Gtk.Window(title=self.title, default_width=780, default_height=900)
        self.show([bar, self.pad, scroll])
        GLib.io_add_watch(0, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, lambda *_: self.read_commands())
        GLib.idle_add(lambda: self.log("ready", value=os.getpid()))
        GLib.MainLoop().run()

    def draw(self, context):
        context.set_source_rgb(*(level / 255 for level in self.colour))
        context.paint()
        self.painted()

    def show_status(self, text):
        self.status.set_text(text)

    def redraw(self):
        self.pad.queue_draw()

    def later(self, ms, work):
        GLib.timeout_add(ms, work)
