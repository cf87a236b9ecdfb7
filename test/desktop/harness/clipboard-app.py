"""A Qt window for the clipboard. The key c copies several formats, v prints each format's digest, and Ctrl+V prints the
same and the text. With `stall`, Ctrl+V then keeps the app busy until the file /tmp/go-on exists, so the paste stays open.
"""

import hashlib
import json
import os
import sys

from PyQt6.QtCore import QMimeData, Qt
from PyQt6.QtWidgets import QApplication, QWidget

FORMATS = {
    "text/plain": b"the person's own",
    "text/html": b"<b>the person's own</b>",
    # Larger than a pipe's buffer, and than one X request.
    "application/x-large": bytes(range(251)) * 5000,
}


def digest(data):
    return hashlib.sha256(data).hexdigest()[:12]


def say(event, **fields):
    print(json.dumps({"event": event, **fields}), flush=True)


class Window(QWidget):
    def keyPressEvent(self, event):
        clipboard = QApplication.clipboard()
        if event.key() == Qt.Key.Key_C:
            content = QMimeData()
            for name, data in FORMATS.items():
                content.setData(name, data)
            clipboard.setMimeData(content)
            say("copied", formats={name: digest(data) for name, data in FORMATS.items()})
        if event.key() == Qt.Key.Key_V:
            content = clipboard.mimeData()
            formats = {name: digest(bytes(content.data(name))) for name in content.formats()}
            pasted = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            say("pasted" if pasted else "shown", formats=formats, text=content.text())
            while pasted and "stall" in sys.argv and not os.path.exists("/tmp/go-on"):
                pass


app = QApplication([])
window = Window()
window.setWindowTitle(sys.argv[1])
window.resize(300, 200)
window.show()
app.exec()
