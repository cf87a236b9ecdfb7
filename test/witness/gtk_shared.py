"""What is the same in GTK 3 and GTK 4. Choose the version before importing this."""

from gi.repository import Gdk, GLib, Gtk

from witness import BORDER_COLOUR, Witness, padding_of

STRETCHING = {"column", "row", "grid", "scroll", "tabs", "expander", "menubar"}
LEAST_SIZES = {"slider": (160, -1), "textview": (200, 60), "scroll": (200, -1)}
MODIFIERS = {"shift": 1 << 0, "ctrl": 1 << 2, "alt": 1 << 3, "super": 1 << 6 | 1 << 26}
FLAT = """background: %s; color: black; border-radius: 0; box-shadow: none; text-shadow: none;
          outline-style: none; outline-width: 0; transition: none; animation: none; opacity: 1;"""


class GtkWitness(Witness):
    def __init__(self):
        super().__init__()
        self.css_classes = {}

    def run(self):
        # A dialog's nested main loop runs inside a click's handler, so this source is free to fire in it.
        GLib.io_add_watch(0, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, lambda *_: self.read_commands() or True)
        GLib.MainLoop().run()

    def when_idle(self, then):
        GLib.idle_add(lambda: then() and False)

    def when_painted(self, window, then):
        def after_paint(clock):
            clock.disconnect_by_func(after_paint)
            then()

        def tick(_, clock):
            if not window.get_mapped():
                return GLib.SOURCE_CONTINUE
            window.queue_draw()
            clock.connect("after-paint", after_paint)
            return GLib.SOURCE_REMOVE

        window.add_tick_callback(tick)

    def create_window(self, spec):
        window = Gtk.Window(title=spec["title"], default_width=spec["width"], default_height=spec["height"])
        if spec.get("headerBar"):
            window.set_titlebar(self.header_bar(spec))
        return window

    def destroy_window(self, window):
        window.destroy()

    def style(self, widget, rules):
        if rules not in self.css_classes:
            name = self.css_classes[rules] = f"witness-{len(self.css_classes)}"
            self.install_css(rules.replace("&", f".{name}"))
        self.add_class(widget, self.css_classes[rules])

    def paint(self, widget, spec):
        if "colour" in spec:
            no_border = "" if spec.get("border") else "border: none;"
            self.style(widget, f"&, & > text {{ {FLAT % spec['colour']} {no_border} {self.EXTRA_FLAT} }}")

    def apply_common(self, widget, spec):
        self.paint(widget, spec)
        width, height = LEAST_SIZES.get(spec["type"], widget.get_size_request())
        widget.set_size_request(spec.get("width", width), spec.get("height", height))
        stretches = spec["type"] in STRETCHING
        widget.set_halign(Gtk.Align.FILL if stretches and "width" not in spec else Gtk.Align.START)
        widget.set_valign(Gtk.Align.START)
        for side in ("top", "bottom", "start", "end"):
            widget.set_property(f"margin-{side}", spec.get("margin", 0))
        widget.set_sensitive(not spec.get("disabled"))

    def named(self, widget, spec):
        self.set_accessible_name(widget, spec["label"])
        return widget

    def reports(self, widget, signal, spec, read):
        widget.connect(signal, lambda *_: self.log("change", spec["id"], value=read()))
        return widget

    def watch_popup(self, popup, id, close):
        popup.connect("map", lambda *_: self.popup_opened(popup, id, close))
        popup.connect("unmap", lambda *_: self.popup_closed(popup, id))
        return popup

    def log_press(self, spec, x, y, button, count, state):
        held = [name for name, mask in MODIFIERS.items() if int(state) & mask]
        self.log("press", spec["id"], x=round(x, 2), y=round(y, 2), button=button, count=count, modifiers=held)

    def boxed(self, widget, spec):
        vertical, horizontal = padding_of(spec)
        border = f"{spec.get('border', 0)}px solid {BORDER_COLOUR}"
        self.style(widget, f"& {{ padding: {vertical}px {horizontal}px; border: {border}; }}")
        return widget

    def build_column(self, spec, orientation=Gtk.Orientation.VERTICAL):
        box = Gtk.Box(orientation=orientation, spacing=spec.get("spacing", 0))
        for child in spec["children"]:
            self.append(box, self.build(child))
        return self.boxed(box, spec)

    def build_row(self, spec):
        return self.build_column(spec, Gtk.Orientation.HORIZONTAL)

    def build_grid(self, spec):
        grid = Gtk.Grid(row_spacing=spec.get("spacing", 0), column_spacing=spec.get("spacing", 0))
        for index, child in enumerate(spec["children"]):
            grid.attach(self.build(child), index % spec["columns"], index // spec["columns"], 1, 1)
        return self.boxed(grid, spec)

    def build_scroll(self, spec):
        scroll = Gtk.ScrolledWindow(hscrollbar_policy=Gtk.PolicyType.NEVER)
        self.set_child(scroll, self.build(spec["child"]))
        self.after_layout.append(lambda: scroll.get_vadjustment().set_value(spec.get("offset", 0)))
        return scroll

    def build_overlay(self, spec):
        overlay = Gtk.Overlay()
        under, over = (self.build(child) for child in spec["children"])
        self.set_child(overlay, under)
        over.set_properties(halign=Gtk.Align.START, valign=Gtk.Align.START)
        over.set_properties(margin_start=spec.get("x", 0), margin_top=spec.get("y", 0))
        overlay.add_overlay(over)
        return overlay

    def build_tabs(self, spec):
        notebook = Gtk.Notebook()
        for page in spec["pages"]:
            notebook.append_page(self.build(page["child"]), Gtk.Label(label=page["label"]))
        notebook.connect("switch-page", lambda _, __, n: self.log("change", spec["id"], value=spec["pages"][n]["id"]))
        return notebook

    def build_expander(self, spec):
        expander = Gtk.Expander(label=spec["label"], expanded=spec.get("expanded", False))
        self.set_child(expander, self.build(spec["child"]))
        return self.reports(expander, "notify::expanded", spec, expander.get_expanded)

    def build_button(self, spec):
        button = Gtk.Button(label=spec["label"])
        button.connect("clicked", lambda _: self.clicked(spec, button))
        return button

    def build_toggle(self, spec, kind=Gtk.ToggleButton):
        button = kind(label=spec["label"], active=spec.get("checked", False))
        return self.reports(button, "toggled", spec, button.get_active)

    def build_checkbox(self, spec):
        return self.build_toggle(spec, Gtk.CheckButton)

    def build_radio(self, spec):
        button = self.radio_button(spec)
        button.set_active(spec.get("checked", False))
        button.connect("toggled", lambda _: button.get_active() and self.log("change", spec["id"], value=True))
        return button

    def build_switch(self, spec):
        switch = self.named(Gtk.Switch(active=spec.get("checked", False)), spec)
        return self.reports(switch, "notify::active", spec, switch.get_active)

    def build_link(self, spec):
        link = Gtk.LinkButton(uri=f"witness:{spec['id']}", label=spec["label"], has_tooltip=False)
        link.connect("activate-link", lambda _: self.log("click", spec["id"]) or True)
        return link

    def build_label(self, spec):
        return Gtk.Label(label=spec["label"])

    def build_captioned(self, spec):
        box, child = Gtk.Box(spacing=10), self.build(spec["child"])
        self.append(box, Gtk.Label(label=spec["caption"], mnemonic_widget=child))
        self.append(box, child)
        return box

    def build_entry(self, spec):
        entry = self.named(Gtk.Entry(text=spec.get("text", ""), visibility=not spec.get("password")), spec)
        entry.connect("activate", lambda _: self.log("activate", spec["id"]))
        return self.reports(entry, "changed", spec, entry.get_text)

    def build_textview(self, spec):
        view = self.named(Gtk.TextView(wrap_mode=Gtk.WrapMode.CHAR), spec)
        buffer = view.get_buffer()
        buffer.set_text(spec.get("text", ""))
        self.reports(buffer, "changed", spec, lambda: buffer.props.text)
        return view

    def build_slider(self, spec):
        slider = self.named(Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1), spec)
        slider.set_draw_value(False)
        slider.set_value(spec.get("value", 0))
        return self.reports(slider, "value-changed", spec, lambda: round(slider.get_value()))

    def build_number(self, spec):
        spin = self.named(Gtk.SpinButton.new_with_range(0, 100, 0.5), spec)
        spin.set_value(spec.get("value", 0))
        return self.reports(spin, "value-changed", spec, spin.get_value)

    def build_combo(self, spec):
        combo = self.named(Gtk.ComboBoxText.new_with_entry(), spec)
        for option in spec["options"]:
            combo.append_text(option)
        return self.reports(combo, "changed", spec, combo.get_active_text)

    def build_popover(self, spec):
        popover = Gtk.Popover()
        self.set_child(popover, self.build(spec["child"]))
        return Gtk.MenuButton(label=spec["label"], popover=self.watch_popup(popover, spec["id"], popover.popdown))

    def build_list(self, spec):
        rows = self.named(Gtk.ListBox(), spec)
        for item in spec["rows"]:
            row = Gtk.ListBoxRow()
            self.set_child(row, Gtk.Label(label=item["label"], xalign=0, height_request=24))
            self.paint(row, item)
            self.append(rows, row)
        rows.connect("row-activated", lambda _, row: self.log("activate", spec["rows"][row.get_index()]["id"]))
        return rows


def fill_canvas(context, spec):
    colour = Gdk.RGBA()
    colour.parse(spec.get("colour", "white"))
    context.set_source_rgb(colour.red, colour.green, colour.blue)
    context.paint()
