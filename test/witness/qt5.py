"""The Qt witness, on Qt 5, as an X11 client."""

import os
import runpy
import subprocess
import sys

import PyQt5
from PyQt5 import QtCore, QtGui, QtWidgets

sys.modules.update({"PyQt6": PyQt5, "PyQt6.QtCore": QtCore, "PyQt6.QtGui": QtGui, "PyQt6.QtWidgets": QtWidgets})
QtGui.QMouseEvent.position = QtGui.QMouseEvent.localPos
# Without this property, which GNOME and X11 sessions have, Qt 5 may start its bridge before it knows the bus.
ask = ["busctl", "--user", "call", "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress"]
address = subprocess.check_output(ask, text=True).split('"')[1]
subprocess.check_call(["xprop", "-root", "-f", "AT_SPI_BUS", "8s", "-set", "AT_SPI_BUS", address])
runpy.run_path(os.path.join(os.path.dirname(__file__), "qt.py"), run_name="__main__")
