"""The GTK 4 witness."""

import gi

gi.require_versions({"Gtk": "4.0", "Gdk": "4.0"})
from gi.repository import GLib

GLib.set_prgname("witness-gtk4")
GLib.set_application_name("witness-gtk4")
from gi.repository import Gdk, Gio, Gtk

from gtk_shared import GtkWitness, fill_canvas
from witness import CANVAS_SIZE


def children(widget):
    child = widget.get_first_child()
    while child:
        yield child
        child = child.get_next_sibling()


def popover_of(widget):
    return next(child for child in children(widget) if isinstance(child, Gtk.Popover))


class Gtk4Witness(GtkWitness):
    EXTRA_FLAT = "filter: none;"

    def install_css(self, css):
        provider = Gtk.CssProvider()
        provider.load_from_string(css)
        Gtk.StyleContext.add_provider_for_display(Gdk.Display.get_default(), provider, Gtk.STYLE_PROVIDER_PRIORITY_USER)

    def add_class(self, widget, name):
        widget.add_css_class(name)

    def set_accessible_name(self, widget, name):
        widget.update_property([Gtk.AccessibleProperty.LABEL], [name])

    def set_child(self, parent, child):
        parent.set_child(child)

    def append(self, parent, child):
        parent.append(child)

    def paint(self, widget, spec):
        super().paint(widget, spec)
        # These draw a button of their own over their background.
        if isinstance(widget, (Gtk.MenuButton, Gtk.DropDown)):
            super().paint(widget.get_first_child(), spec)

    def header_bar(self, _):
        return Gtk.HeaderBar()

    def fill_window(self, window, spec):
        window.set_title(spec["title"])
        window.set_child(self.build(spec["root"]))
        window.set_visible(True)

    def open_dialog(self, spec, button):
        dialog = Gtk.Window(title=spec["title"], transient_for=button.get_root(), modal=spec["modal"])
        dialog.set_child(self.build(spec["root"]))
        # GtkDialog closes on Escape, but is deprecated.
        keys = Gtk.ShortcutController()
        keys.add_shortcut(Gtk.Shortcut.new(Gtk.ShortcutTrigger.parse_string("Escape"), Gtk.NamedAction.new("window.close")))
        dialog.add_controller(keys)
        self.watch_popup(dialog, spec["id"], dialog.destroy).present()

    def radio_button(self, spec):
        return Gtk.CheckButton(label=spec["label"], group=self.radio_groups.setdefault(spec["group"], Gtk.CheckButton()))

    def menu_model(self, items, actions):
        menu = Gio.Menu()
        for item in items:
            if "items" in item:
                menu.append_submenu(item["label"], self.menu_model(item["items"], actions))
                continue
            name = f"item-{len(actions.list_actions())}"
            if "checked" in item:
                action = Gio.SimpleAction.new_stateful(name, None, GLib.Variant("b", item["checked"]))
                self.reports(action, "notify::state", item, lambda action=action: action.get_state().get_boolean())
            else:
                action = Gio.SimpleAction.new(name)
                action.connect("activate", lambda *_, id=item["id"]: self.log("activate", id))
            action.set_enabled(not item.get("disabled"))
            actions.add_action(action)
            menu.append(item["label"], f"witness.{name}")
        return menu

    def menu(self, owner, id, items):
        actions = Gio.SimpleActionGroup()
        owner.insert_action_group("witness", actions)
        popover = Gtk.PopoverMenu.new_from_model(self.menu_model(items, actions))
        return self.watch_popup(popover, id, popover.popdown)

    def build_canvas(self, spec):
        canvas = self.named(Gtk.DrawingArea(accessible_role=Gtk.AccessibleRole.IMG), spec)
        canvas.set_size_request(*CANVAS_SIZE)
        canvas.set_draw_func(lambda _, context, *__: fill_canvas(context, spec))
        menu = self.menu(canvas, spec["id"], spec["contextMenu"]) if "contextMenu" in spec else None
        if menu:
            menu.set_properties(has_arrow=False, halign=Gtk.Align.START)
            menu.set_parent(canvas)
            canvas.connect("unrealize", lambda _: menu.unparent())

        def pressed(gesture, count, x, y):
            button = gesture.get_current_button()
            self.log_press(spec, x, y, button, count, gesture.get_current_event_state())
            if menu and button == Gdk.BUTTON_SECONDARY:
                point = Gdk.Rectangle()
                point.x, point.y, point.width, point.height = int(x), int(y), 1, 1
                menu.set_pointing_to(point)
                menu.popup()

        gesture = Gtk.GestureClick(button=0)
        gesture.connect("pressed", pressed)
        canvas.add_controller(gesture)
        return canvas

    def build_dropdown(self, spec):
        dropdown = self.named(Gtk.DropDown.new_from_strings(spec["options"]), spec)
        popover = popover_of(dropdown)
        self.watch_popup(popover, spec["id"], popover.popdown)
        return self.reports(dropdown, "notify::selected", spec, lambda: spec["options"][dropdown.get_selected()])

    def build_tree(self, spec):
        below = {}

        def model_of(rows):
            below.update({row["label"]: row.get("rows") for row in rows})
            return Gtk.StringList.new([row["label"] for row in rows]) if rows else None

        def bind(_, item):
            row = item.get_item()
            label = row.get_item().get_string()
            item.set_child(Gtk.TreeExpander(list_row=row, child=Gtk.Label(label=label)))
            item.set_focusable(False)
            self.reports(row, "notify::expanded", {"id": label}, row.get_expanded)

        model = Gtk.TreeListModel.new(model_of(spec["rows"]), False, False, lambda item: model_of(below[item.get_string()] or []))
        factory = Gtk.SignalListItemFactory()
        factory.connect("bind", bind)
        return self.named(Gtk.ListView(model=Gtk.SingleSelection(model=model), factory=factory), spec)

    def build_menubutton(self, spec):
        button = Gtk.MenuButton(label=spec["label"])
        button.set_popover(self.menu(button, spec["id"], spec["items"]))
        return button

    def build_menubar(self, spec):
        model, actions = Gio.Menu(), Gio.SimpleActionGroup()
        for menu in spec["menus"]:
            model.append_submenu(menu["label"], self.menu_model(menu["items"], actions))
        bar = self.named(Gtk.PopoverMenuBar.new_from_model(model), spec)
        bar.insert_action_group("witness", actions)
        for menu, title in zip(spec["menus"], children(bar)):
            popover = popover_of(title)
            self.watch_popup(popover, menu["id"], popover.popdown)
        return bar


Gtk.init()
Gtk4Witness().run()
