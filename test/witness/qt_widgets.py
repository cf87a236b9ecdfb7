"""The few Qt widgets that report through overrides instead of signals."""

from PyQt6.QtCore import QEvent, QObject, Qt, pyqtSignal
from PyQt6.QtWidgets import QWidget

BUTTONS = {Qt.MouseButton.LeftButton: 1, Qt.MouseButton.MiddleButton: 2, Qt.MouseButton.RightButton: 3}
MODIFIERS = {
    "shift": Qt.KeyboardModifier.ShiftModifier,
    "ctrl": Qt.KeyboardModifier.ControlModifier,
    "alt": Qt.KeyboardModifier.AltModifier,
    "super": Qt.KeyboardModifier.MetaModifier,
}


class Watcher(QObject):
    """Turns some of a widget's events into signals."""

    shown = pyqtSignal()
    hidden = pyqtSignal()
    painted = pyqtSignal()

    def __init__(self, widget):
        super().__init__(widget)
        widget.installEventFilter(self)

    def eventFilter(self, _, event):
        if event.type() == QEvent.Type.Paint:
            self.painted.emit()
        elif event.type() == QEvent.Type.Show and not event.spontaneous():
            self.shown.emit()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.hidden.emit()
        return False


class Canvas(QWidget):
    def __init__(self, report, double_click_ms):
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.report = report
        self.double_click_ms = double_click_ms
        self.count = 0
        self.last_press = None
        self.last_time = 0

    def mousePressEvent(self, event):
        # Qt reports the third press of a triple click as an ordinary one.
        press = (event.button(), event.position())
        soon = event.timestamp() - self.last_time < self.double_click_ms
        self.pressed(event, self.count + 1 if self.count >= 2 and soon and press == self.last_press else 1)

    def mouseDoubleClickEvent(self, event):
        self.pressed(event, self.count + 1)

    def pressed(self, event, count):
        self.count, self.last_press, self.last_time = count, (event.button(), event.position()), event.timestamp()
        self.report(
            x=round(event.position().x(), 2),
            y=round(event.position().y(), 2),
            button=BUTTONS.get(event.button(), 0),
            count=count,
            modifiers=[name for name, flag in MODIFIERS.items() if event.modifiers() & flag],
        )
