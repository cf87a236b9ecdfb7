import os

from PyQt6 import QtWidgets as Q
from PyQt6.QtCore import QSocketNotifier, QTimer
from PyQt6.QtGui import QColor, QPainter, QStandardItem, QStandardItemModel

from ledger import COLUMNS, Ledger


class Pad(Q.QWidget):
    def __init__(self, ledger):
        super().__init__(minimumHeight=70, mouseTracking=True)
        self.ledger = ledger

    def paintEvent(self, _):
        QPainter(self).fillRect(self.rect(), QColor(*self.ledger.colour))
        self.ledger.painted()

    def mousePressEvent(self, _):
        self.ledger.log("press")

    def mouseReleaseEvent(self, _):
        self.ledger.log("release")

    def mouseMoveEvent(self, _):
        self.ledger.log("move")


class QtLedger(Ledger):
    def run(self):
        app = Q.QApplication([self.title.lower()])
        app.setDesktopFileName(self.title.lower())
        self.status, self.pad = Q.QLabel("Nothing booked", minimumWidth=150), Pad(self)
        entry, keep = Q.QLineEdit(accessibleName="Note"), Q.QCheckBox("Keep")
        entry.textChanged.connect(lambda text: self.log("text", value=text))
        keep.toggled.connect(lambda _: self.log("toggle"))
        bar = Q.QHBoxLayout()
        for name in ("Book", "Undo"):
            bar.addWidget(Q.QPushButton(name, clicked=lambda _, name=name: self.clicked(name)))
        # A check box beside the buttons would keep them from being clicked by action.
        apart = Q.QWidget()
        Q.QHBoxLayout(apart).addWidget(keep)
        for widget in (entry, apart, self.status):
            bar.addWidget(widget)
        window = Q.QWidget(windowTitle=self.title)
        layout = Q.QVBoxLayout(window)
        layout.addLayout(bar)
        layout.addWidget(self.pad)
        layout.addWidget(self.table())
        window.resize(780, 900)
        window.show()
        notifier = QSocketNotifier(0, QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: self.read_commands())
        self.later(0, lambda: self.log("ready", value=os.getpid()))
        app.exec()

    def table(self):
        view = Q.QTableView()
        model = QStandardItemModel(view)
        model.setHorizontalHeaderLabels(COLUMNS)
        for row in range(self.rows):
            model.appendRow([QStandardItem(self.cell(row, column)) for column in range(len(COLUMNS))])
        view.setModel(model)
        view.verticalScrollBar().valueChanged.connect(lambda _: self.log("scroll"))
        return view

    def show_status(self, text):
        self.status.setText(text)

    def redraw(self):
        self.pad.update()

    def later(self, ms, work):
        QTimer.singleShot(ms, work)
