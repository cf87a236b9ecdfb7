"""lists.py qt|gtk3|gtk4 ROWS: a long list below a button. It prints the row that was clicked."""

import sys

toolkit, rows = sys.argv[1], [f"Row {number}" for number in range(int(sys.argv[2]))]


def say(text):
    print("did", text, flush=True)


def qt():
    from PyQt6.QtCore import QStringListModel
    from PyQt6.QtWidgets import QApplication, QListView, QPushButton, QVBoxLayout, QWidget

    app = QApplication(["rows"])
    window, view = QWidget(windowTitle="Rows"), QListView(uniformItemSizes=True)
    view.setModel(QStringListModel(rows, view))
    view.clicked.connect(lambda index: say(index.data()))
    layout = QVBoxLayout(window)
    layout.addWidget(QPushButton("Apply"))
    layout.addWidget(view)
    window.show()
    app.exec()


def gtk():
    import gi

    gi.require_version("Gtk", "3.0" if toolkit == "gtk3" else "4.0")
    from gi.repository import GLib, Gtk

    Gtk.init([]) if toolkit == "gtk3" else Gtk.init()
    window, box = Gtk.Window(title="Rows"), Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    if toolkit == "gtk3":
        store = Gtk.ListStore(str)
        for row in rows:
            store.append([row])
        view = Gtk.TreeView(model=store, activate_on_single_click=True)
        view.append_column(Gtk.TreeViewColumn("Name", Gtk.CellRendererText(), text=0))
        view.connect("row-activated", lambda _view, path, _column: say(store[path][0]))
        box.add(Gtk.Button(label="Apply"))
        box.add(Gtk.ScrolledWindow(child=view, vexpand=True))
        window.add(box)
        window.show_all()
    else:
        factory = Gtk.SignalListItemFactory()
        factory.connect("setup", lambda _, item: item.set_child(Gtk.Label()))
        factory.connect("bind", lambda _, item: item.get_child().set_text(item.get_item().get_string()))
        model = Gtk.NoSelection(model=Gtk.StringList.new(rows))
        view = Gtk.ListView(model=model, factory=factory, single_click_activate=True)
        view.connect("activate", lambda _view, position: say(rows[position]))
        box.append(Gtk.Button(label="Apply"))
        box.append(Gtk.ScrolledWindow(child=view, vexpand=True))
        window.set_child(box)
        window.present()
    GLib.MainLoop().run()


qt() if toolkit == "qt" else gtk()
