"""The Qt witness, on Qt 5."""

import os
import runpy
import sys

import PyQt5
from PyQt5 import QtCore, QtGui, QtWidgets

sys.modules.update({"PyQt6": PyQt5, "PyQt6.QtCore": QtCore, "PyQt6.QtGui": QtGui, "PyQt6.QtWidgets": QtWidgets})
QtGui.QMouseEvent.position = QtGui.QMouseEvent.localPos
runpy.run_path(os.path.join(os.path.dirname(__file__), "qt.py"), run_name="__main__")
