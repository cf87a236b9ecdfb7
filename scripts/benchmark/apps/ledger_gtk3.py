from gi.repository import Gdk, Gtk

from ledger import COLUMNS
from ledger_gtk import SharedLedger


class GtkLedger(SharedLedger):
    def start(self):
        Gtk.init([])

    def box(self, orientation, children):
        box = Gtk.Box(orientation=orientation, spacing=8)
        for child in children:
            box.add(child)
        return box

    def table(self):
        store, columns = Gtk.ListStore(str, str, str, str), list(range(len(COLUMNS)))
        for row in range(self.rows):
            store.insert_with_valuesv(-1, columns, [self.cell(row, column) for column in columns])
        view = Gtk.TreeView(model=store, fixed_height_mode=True)
        for index, title in enumerate(COLUMNS):
            column = Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=index)
            column.set_properties(sizing=Gtk.TreeViewColumnSizing.FIXED, fixed_width=170)
            view.append_column(column)
        return view

    def menu_bar(self):
        bar, title, item = Gtk.MenuBar(), Gtk.MenuItem(label="File", submenu=Gtk.Menu()), Gtk.MenuItem(label="Post")
        item.connect("activate", lambda _: self.clicked("Post"))
        title.get_submenu().add(item)
        bar.add(title)
        return bar

    def show(self, parts):
        masks = Gdk.EventMask
        self.pad.add_events(masks.BUTTON_PRESS_MASK | masks.BUTTON_RELEASE_MASK | masks.POINTER_MOTION_MASK)
        self.pad.connect("draw", lambda _, context: self.draw(context))
        # A double click comes as a third press.
        self.pad.connect("button-press-event", lambda _, e: e.type == Gdk.EventType.BUTTON_PRESS and self.log("press"))
        self.pad.connect("button-release-event", lambda *_: self.log("release"))
        self.pad.connect("motion-notify-event", lambda *_: self.log("move"))
        self.window.add(self.box(Gtk.Orientation.VERTICAL, [self.menu_bar(), *parts]))
        self.window.show_all()
