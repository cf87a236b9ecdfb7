"""The Qt 6 witness."""

from html import escape
from itertools import count

from PyQt6 import QtWidgets as Q
from PyQt6.QtCore import QDate, QSize, QSocketNotifier, Qt, QTimer
from PyQt6.QtGui import QColor

from qt_widgets import Canvas, Watcher
from witness import BORDER_COLOUR, CANVAS_SIZE, Witness, padding_of

STRETCHING = {"column", "row", "grid", "scroll", "tabs", "expander", "menubar"}
SIZES = {"canvas": CANVAS_SIZE, "slider": (160, 20), "textview": (200, 60)}
TOP, LEFT = Qt.AlignmentFlag.AlignTop, Qt.AlignmentFlag.AlignLeft
serial_numbers = count()


def holder(layout_kind, widget=None, margins=(0, 0, 0, 0), spacing=0):
    widget = Q.QFrame() if widget is None else widget
    layout = layout_kind(widget)
    layout.setContentsMargins(*margins)
    layout.setSpacing(spacing)
    return widget, layout


class QtWitness(Witness):
    def run(self):
        self.app = Q.QApplication(["witness-qt"])
        self.app.setQuitOnLastWindowClosed(False)
        notifier = QSocketNotifier(0, QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: self.read_commands())
        self.app.exec()

    def when_idle(self, then):
        QTimer.singleShot(0, then)

    def when_painted(self, window, then):
        watcher = Watcher(window)

        def painted():
            window.removeEventFilter(watcher)
            watcher.deleteLater()
            then()

        watcher.painted.connect(painted)
        window.update()

    def create_window(self, spec):
        window = Q.QMainWindow()
        window.resize(spec["width"], spec["height"])
        return window

    def destroy_window(self, window):
        window.close()
        window.deleteLater()

    def fill_window(self, window, spec):
        window.setWindowTitle(spec["title"])
        window.setCentralWidget(self.wrap(spec["root"]))
        window.centralWidget().show()
        window.show()

    def wrap(self, spec, widget=None):
        widget, layout = holder(Q.QVBoxLayout, widget)
        self.add(layout, spec)
        return widget

    def add(self, layout, spec, *cell):
        widget = self.build(spec)
        alignment = TOP if spec["type"] in STRETCHING and "width" not in spec else TOP | LEFT
        if spec.get("margin"):
            around = Q.QVBoxLayout()
            around.setContentsMargins(*[spec["margin"]] * 4)
            around.addWidget(widget, alignment=alignment)
            layout.addLayout(around, *cell)
        elif cell:
            layout.addWidget(widget, *cell, alignment)
        else:
            layout.addWidget(widget, alignment=alignment)

    def apply_common(self, widget, spec):
        rules = ""
        if "colour" in spec:
            rules += f"background: {spec['colour']}; color: black; border: none; border-radius: 0; outline: none;"
        if spec.get("border"):
            rules += f"border: {spec['border']}px solid {BORDER_COLOUR};"
        if rules:
            # An object name would hide the widget's class from accessibility.
            widget.setProperty("witness", str(next(serial_numbers)))
            widget.setStyleSheet(f'[witness="{widget.property("witness")}"] {{ {rules} }}')
        width, height = SIZES.get(spec["type"], (None, None))
        width, height = spec.get("width", width), spec.get("height", height)
        is_box = spec["type"] in ("column", "row", "grid")
        if width:
            (widget.setMinimumWidth if is_box else widget.setFixedWidth)(width)
        if height:
            (widget.setMinimumHeight if is_box else widget.setFixedHeight)(height)
        widget.setEnabled(not spec.get("disabled"))

    def named(self, widget, spec):
        widget.setAccessibleName(spec["label"])
        return widget

    def reports(self, signal, spec):
        signal.connect(lambda value: self.log("change", spec["id"], value=value))

    def watch_popup(self, popup, id, close):
        watcher = Watcher(popup)
        watcher.shown.connect(lambda: self.popup_opened(popup, id, close))
        watcher.hidden.connect(lambda: self.popup_closed(popup, id))
        return popup

    def open_dialog(self, spec, button):
        dialog = self.wrap(spec["root"], Q.QDialog(button.window()))
        dialog.setWindowTitle(spec["title"])
        dialog.finished.connect(dialog.deleteLater)
        self.watch_popup(dialog, spec["id"], dialog.reject)
        if spec["modal"]:
            dialog.exec()
        else:
            dialog.show()

    def menu(self, owner, id, items, title=""):
        menu = Q.QMenu(title, owner)
        for item in items:
            if "items" in item:
                menu.addMenu(self.menu(menu, item["id"], item["items"], item["label"]))
                continue
            action = menu.addAction(item["label"])
            action.setEnabled(not item.get("disabled"))
            if "checked" in item:
                action.setCheckable(True)
                action.setChecked(item["checked"])
                self.reports(action.triggered, item)
            else:
                action.triggered.connect(lambda _, id=item["id"]: self.log("activate", id))
        return self.watch_popup(menu, id, menu.close)

    def boxed(self, layout_kind, spec):
        vertical, horizontal = padding_of(spec)
        return holder(layout_kind, None, (horizontal, vertical) * 2, spec.get("spacing", 0))

    def build_column(self, spec, layout_kind=Q.QVBoxLayout):
        box, layout = self.boxed(layout_kind, spec)
        for child in spec["children"]:
            self.add(layout, child)
        layout.addStretch()
        return box

    def build_row(self, spec):
        return self.build_column(spec, Q.QHBoxLayout)

    def build_grid(self, spec):
        grid, layout = self.boxed(Q.QGridLayout, spec)
        for index, child in enumerate(spec["children"]):
            self.add(layout, child, *divmod(index, spec["columns"]))
        layout.setColumnStretch(spec["columns"], 1)
        layout.setRowStretch(layout.rowCount(), 1)
        return grid

    def build_scroll(self, spec):
        scroll = Q.QScrollArea(widgetResizable=True, minimumWidth=200)
        scroll.setWidget(self.wrap(spec["child"]))
        self.after_layout.append(lambda: scroll.verticalScrollBar().setValue(spec.get("offset", 0)))
        return scroll

    def build_overlay(self, spec):
        under, over = spec["children"]
        overlay, cover = self.wrap(under), self.build(over)
        cover.setParent(overlay)
        cover.adjustSize()
        cover.move(spec.get("x", 0), spec.get("y", 0))
        return overlay

    def build_tabs(self, spec):
        tabs = Q.QTabWidget()
        for page in spec["pages"]:
            tabs.addTab(self.wrap(page["child"]), page["label"])
        tabs.currentChanged.connect(lambda n: n >= 0 and self.log("change", spec["id"], value=spec["pages"][n]["id"]))
        return tabs

    def build_expander(self, spec):
        expander, layout = holder(Q.QVBoxLayout)
        header = Q.QToolButton(text=spec["label"], checkable=True, checked=spec.get("expanded", False))
        body = self.wrap(spec["child"])
        layout.addWidget(header)
        layout.addWidget(body)
        body.setVisible(header.isChecked())
        header.toggled.connect(body.setVisible)
        self.reports(header.toggled, spec)
        return expander

    def build_button(self, spec):
        button = Q.QPushButton(spec["label"])
        button.clicked.connect(lambda: self.clicked(spec, button))
        return button

    def build_toggle(self, spec, kind=Q.QPushButton):
        button = kind(spec["label"], checkable=True)
        button.setChecked(spec.get("checked", False))
        # Not `toggled`: the accessible action Toggle skips `clicked`, and that difference has to show.
        self.reports(button.clicked, spec)
        return button

    def build_checkbox(self, spec):
        return self.build_toggle(spec, Q.QCheckBox)

    build_switch = build_checkbox

    def build_radio(self, spec):
        button = Q.QRadioButton(spec["label"], checked=spec.get("checked", False))
        self.radio_groups.setdefault(spec["group"], Q.QButtonGroup()).addButton(button)
        # By `clicked`, like a check box, and only if the press found it off.
        button.pressed.connect(lambda: button.setProperty("wasOn", button.isChecked()))
        button.clicked.connect(lambda: button.property("wasOn") or self.log("change", spec["id"], value=True))
        return button

    def build_link(self, spec):
        link = Q.QLabel(f'<a href="#">{escape(spec["label"])}</a>', alignment=Qt.AlignmentFlag.AlignCenter)
        link.linkActivated.connect(lambda: self.log("click", spec["id"]))
        return link

    def build_label(self, spec):
        return Q.QLabel(spec["label"], alignment=Qt.AlignmentFlag.AlignCenter)

    def build_captioned(self, spec):
        box, layout = holder(Q.QHBoxLayout, spacing=10)
        label, child = Q.QLabel(spec["caption"]), self.build(spec["child"])
        label.setBuddy(child)
        layout.addWidget(label)
        layout.addWidget(child)
        return box

    def build_entry(self, spec):
        entry = self.named(Q.QLineEdit(spec.get("text", "")), spec)
        if spec.get("password"):
            entry.setEchoMode(Q.QLineEdit.EchoMode.Password)
        entry.returnPressed.connect(lambda: self.log("activate", spec["id"]))
        self.reports(entry.textChanged, spec)
        return entry

    def build_textview(self, spec):
        view = self.named(Q.QPlainTextEdit(spec.get("text", "")), spec)
        view.textChanged.connect(lambda: self.log("change", spec["id"], value=view.toPlainText()))
        return view

    def build_slider(self, spec):
        slider = self.named(Q.QSlider(Qt.Orientation.Horizontal, maximum=100), spec)
        slider.setValue(spec.get("value", 0))
        self.reports(slider.valueChanged, spec)
        return slider

    def build_canvas(self, spec):
        canvas = Canvas(lambda **press: self.log("press", spec["id"], **press), self.app.doubleClickInterval())
        if "contextMenu" in spec:
            menu = self.menu(canvas, spec["id"], spec["contextMenu"])
            canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            canvas.customContextMenuRequested.connect(lambda point: menu.popup(canvas.mapToGlobal(point)))
        return self.named(canvas, spec)

    def build_dropdown(self, spec):
        combo = self.named(Q.QComboBox(), spec)
        combo.addItems(spec["options"])
        # PyQt drops the watcher along with its wrapper of the popup, unless something holds that.
        combo.popup = self.watch_popup(combo.view().window(), spec["id"], combo.hidePopup)
        self.reports(combo.currentTextChanged, spec)
        return combo

    def build_combo(self, spec):
        combo = self.named(Q.QComboBox(editable=True), spec)
        combo.addItems(spec["options"])
        combo.setCurrentIndex(-1)
        self.reports(combo.currentTextChanged, spec)
        return combo

    def build_number(self, spec):
        spin = self.named(Q.QDoubleSpinBox(maximum=100, singleStep=0.5, keyboardTracking=False), spec)
        spin.setValue(spec.get("value", 0))
        self.reports(spin.valueChanged, spec)
        return spin

    def build_date(self, spec):
        iso = Qt.DateFormat.ISODate
        edit = self.named(Q.QDateEdit(QDate.fromString(spec["value"], iso), displayFormat="dd.MM.yyyy"), spec)
        edit.dateChanged.connect(lambda date: self.log("change", spec["id"], value=date.toString(iso)))
        return edit

    def build_tree(self, spec):
        tree = self.named(Q.QTreeWidget(headerHidden=True), spec)

        def add(parent, rows):
            for row in rows:
                add(Q.QTreeWidgetItem(parent, [row["label"]]), row.get("rows", []))

        add(tree, spec["rows"])
        tree.itemExpanded.connect(lambda row: self.log("change", row.text(0), value=True))
        tree.itemCollapsed.connect(lambda row: self.log("change", row.text(0), value=False))
        return tree

    def build_menubutton(self, spec):
        button = Q.QPushButton(spec["label"])
        button.setMenu(self.menu(button, spec["id"], spec["items"]))
        return button

    def build_popover(self, spec):
        button = Q.QPushButton(spec["label"])
        popup = self.wrap(spec["child"], Q.QFrame(button, Qt.WindowType.Popup))
        self.watch_popup(popup, spec["id"], popup.close)

        def open_below():
            popup.move(button.mapToGlobal(button.rect().bottomLeft()))
            popup.show()

        button.clicked.connect(open_below)
        return button

    def build_menubar(self, spec):
        bar = self.named(Q.QMenuBar(nativeMenuBar=False), spec)
        for menu in spec["menus"]:
            bar.addMenu(self.menu(bar, menu["id"], menu["items"], menu["label"]))
        return bar

    def build_list(self, spec):
        rows = self.named(Q.QListWidget(), spec)
        for item in spec["rows"]:
            row = Q.QListWidgetItem(item["label"], rows)
            row.setSizeHint(QSize(0, 28))
            if "colour" in item:
                row.setBackground(QColor(item["colour"]))
        rows.setFixedHeight(28 * len(spec["rows"]) + 2 * rows.frameWidth())
        rows.clicked.connect(lambda index: self.log("activate", spec["rows"][index.row()]["id"]))
        return rows


QtWitness().run()
