"""Qt Quick controls, which share their roles and actions with Qt Widgets' but not their behaviour. It prints what clicks do."""

import sys

from PyQt6.QtCore import qInstallMessageHandler
from PyQt6.QtGui import QGuiApplication
from PyQt6.QtQml import QQmlApplicationEngine

QML = b"""
import QtQuick
import QtQuick.Controls.Basic

ApplicationWindow {
    title: "Quick"; width: 500; height: 400; visible: true
    Column {
        spacing: 12; padding: 12
        Switch { text: "Wi-Fi"; onToggled: console.log("did Wi-Fi") }
        CheckBox { objectName: "wrap"; text: "Wrap"; onClicked: console.log("did Wrap") }
        MouseArea {
            width: 120; height: 40
            Accessible.role: Accessible.Button
            Accessible.name: "Tile"
            onClicked: console.log("did Tile")
        }
        Button { text: "Behind"; onClicked: { sum.text += "7"; console.log("did Behind") } }
        TextArea { id: sum; readOnly: true; text: "4" }
        Button { text: "Ask"; onClicked: popup.open() }
    }
    Popup {
        id: popup
        x: 250; y: 150; modal: true; closePolicy: Popup.NoAutoClose
        onOpened: console.log("did Ask")
        Button { text: "Done"; onClicked: popup.close() }
        onClosed: console.log("did Done")
    }
}
"""

qInstallMessageHandler(lambda _kind, _context, message: print(message, flush=True))
app = QGuiApplication(["quick"])
engine = QQmlApplicationEngine()
engine.loadData(QML)
sys.exit(app.exec())
