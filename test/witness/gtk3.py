"""The GTK 3 witness."""

import gi

gi.require_versions({"Gtk": "3.0", "Gdk": "3.0"})
from gi.repository import GLib

GLib.set_prgname("witness-gtk3")
from gi.repository import Gdk, Gtk

from gtk_shared import GtkWitness, fill_canvas
from witness import CANVAS_SIZE


class Gtk3Witness(GtkWitness):
    EXTRA_FLAT = ""

    def install_css(self, css):
        provider = Gtk.CssProvider()
        provider.load_from_data(css.encode())
        Gtk.StyleContext.add_provider_for_screen(Gdk.Screen.get_default(), provider, Gtk.STYLE_PROVIDER_PRIORITY_USER)

    def add_class(self, widget, name):
        widget.get_style_context().add_class(name)

    def set_accessible_name(self, widget, name):
        widget.get_accessible().set_name(name)

    def set_child(self, parent, child):
        child.show_all()
        parent.add(child)

    append = set_child

    def header_bar(self, spec):
        return Gtk.HeaderBar(title=spec["title"], show_close_button=True)

    def fill_window(self, window, spec):
        if window.get_child():
            window.get_child().destroy()
        window.set_title(spec["title"])
        window.add(self.build(spec["root"]))
        window.show_all()

    def open_dialog(self, spec, button):
        dialog = Gtk.Dialog(title=spec["title"], transient_for=button.get_toplevel())
        self.set_child(dialog.get_content_area(), self.build(spec["root"]))
        self.watch_popup(dialog, spec["id"], dialog.destroy)
        if spec["modal"]:
            dialog.run()
            dialog.destroy()
        else:
            dialog.show()

    def radio_button(self, spec):
        # One of a group is always on, so each has a member that is never shown.
        first = self.radio_groups.setdefault(spec["group"], Gtk.RadioButton())
        return Gtk.RadioButton.new_with_label_from_widget(first, spec["label"])

    def menu(self, id, items):
        menu = Gtk.Menu()
        for item in items:
            if "items" in item:
                entry = Gtk.MenuItem(label=item["label"], submenu=self.menu(item["id"], item["items"]))
            elif "checked" in item:
                entry = Gtk.CheckMenuItem(label=item["label"], active=item["checked"])
                self.reports(entry, "toggled", item, entry.get_active)
            else:
                entry = Gtk.MenuItem(label=item["label"])
                entry.connect("activate", lambda _, id=item["id"]: self.log("activate", id))
            entry.set_sensitive(not item.get("disabled"))
            self.append(menu, entry)
        return self.watch_popup(menu, id, menu.cancel)

    def build_canvas(self, spec):
        canvas = self.named(Gtk.DrawingArea(events=Gdk.EventMask.BUTTON_PRESS_MASK), spec)
        canvas.set_size_request(*CANVAS_SIZE)
        canvas.connect("draw", lambda _, context: fill_canvas(context, spec))
        menu = self.menu(spec["id"], spec["contextMenu"]) if "contextMenu" in spec else None
        if menu:
            menu.attach_to_widget(canvas)

        def pressed(_, count, x, y):
            event = Gtk.get_current_event()
            button = gesture.get_current_button()
            self.log_press(spec, x, y, button, count, event.get_state()[1])
            if menu and button == Gdk.BUTTON_SECONDARY:
                menu.popup_at_pointer(event)
                gesture.reset()

        # A GTK 3 widget does not keep its gestures alive.
        gesture = canvas.gesture = Gtk.GestureMultiPress(widget=canvas, button=0)
        gesture.connect("pressed", pressed)
        return canvas

    def build_dropdown(self, spec):
        combo = self.named(Gtk.ComboBoxText(), spec)
        for option in spec["options"]:
            combo.append_text(option)
        combo.set_active(0)
        if "colour" in spec:
            self.style(combo, "& button { background: none; border: none; box-shadow: none; outline-style: none; }")

        def shown(*_):
            if combo.props.popup_shown:
                self.popup_opened(combo, spec["id"], combo.popdown)
            else:
                self.popup_closed(combo, spec["id"])

        combo.connect("notify::popup-shown", shown)
        return self.reports(combo, "changed", spec, combo.get_active_text)

    def build_tree(self, spec):
        store = Gtk.TreeStore(str, bool)

        def add(parent, rows):
            for row in rows:
                add(store.append(parent, [row["label"], row.get("checked", False)]), row.get("rows", []))

        def toggle(_, path):
            store[path][1] = not store[path][1]
            self.log("change", store[path][0], value=store[path][1])

        add(None, spec["rows"])
        tree = self.named(Gtk.TreeView(model=store, headers_visible=False), spec)
        if any("checked" in row for row in spec["rows"]):
            mark = Gtk.CellRendererToggle()
            mark.connect("toggled", toggle)
            tree.append_column(Gtk.TreeViewColumn("", mark, active=1))
            tree.connect("row-activated", lambda _, path, __: self.log("activate", store[path][0]))
        tree.append_column(Gtk.TreeViewColumn("", Gtk.CellRendererText(), text=0))
        for signal, value in ("row-expanded", True), ("row-collapsed", False):
            tree.connect(signal, lambda _, row, __, value=value: self.log("change", store[row][0], value=value))
        return tree

    def build_menubutton(self, spec):
        return Gtk.MenuButton(label=spec["label"], popup=self.menu(spec["id"], spec["items"]))

    def build_menubar(self, spec):
        bar = self.named(Gtk.MenuBar(), spec)
        for menu in spec["menus"]:
            bar.append(Gtk.MenuItem(label=menu["label"], submenu=self.menu(menu["id"], menu["items"])))
        return bar


Gtk3Witness().run()
