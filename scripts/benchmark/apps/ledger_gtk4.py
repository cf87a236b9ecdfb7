from gi.repository import Gtk

from ledger import COLUMNS
from ledger_gtk import SharedLedger


class GtkLedger(SharedLedger):
    def start(self):
        Gtk.init()

    def box(self, orientation, children):
        box = Gtk.Box(orientation=orientation, spacing=8)
        for child in children:
            box.append(child)
        return box

    def table(self):
        view = Gtk.ColumnView(model=Gtk.SingleSelection(model=Gtk.StringList.new([""] * self.rows)))
        for index, title in enumerate(COLUMNS):
            factory = Gtk.SignalListItemFactory()
            factory.connect("setup", lambda _, item: item.set_child(Gtk.Label(xalign=0)))
            factory.connect("bind", lambda _, item, at: item.get_child().set_text(self.cell(item.get_position(), at)), index)
            view.append_column(Gtk.ColumnViewColumn(title=title, factory=factory, fixed_width=170))
        return view

    def show(self, parts):
        self.pad.set_draw_func(lambda _, context, *size: self.draw(context))
        click, motion = Gtk.GestureClick(), Gtk.EventControllerMotion()
        click.connect("pressed", lambda *_: self.log("press"))
        click.connect("released", lambda *_: self.log("release"))
        motion.connect("motion", lambda *_: self.log("move"))
        motion.connect("enter", lambda *_: self.log("move"))
        self.pad.add_controller(click)
        self.pad.add_controller(motion)
        self.window.set_child(self.box(Gtk.Orientation.VERTICAL, parts))
        self.window.present()
