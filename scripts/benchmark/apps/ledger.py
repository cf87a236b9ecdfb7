"""ledger.py gtk3|gtk4|qt TITLE ROWS: a few controls and a painted pad, above a table of four columns.

It prints a line of JSON for all that is done to it, and takes the commands that ledger.ts describes.
"""

import json
import os
import sys
import time

COLOURS = [(224, 32, 32), (32, 32, 224), (32, 160, 32)]
COLUMNS = ["Number", "Payee", "Town", "Amount"]


class Ledger:
    def __init__(self, title, rows):
        self.title = title
        self.rows = rows
        self.count = 0
        self.last_frame = None
        self.longest_gap = 0

    def log(self, event, **fields):
        print(json.dumps({"event": event, "at": time.time() * 1000, **fields}), flush=True)

    def cell(self, row, column):
        return [str(row + 1), f"Payee {row + 1}", f"Town {row % 97}", f"{row * 7 % 1000}.25"][column]

    @property
    def colour(self):
        return COLOURS[self.count % len(COLOURS)]

    def clicked(self, name):
        self.count += 1
        self.log(f"click {name}")
        self.show_status(f"Entry {self.count} booked")
        self.redraw()

    def painted(self):
        if self.last_frame is not None:
            now = time.monotonic()
            self.longest_gap = max(self.longest_gap, now - self.last_frame)
            self.last_frame = now

    def animate(self):
        self.redraw()
        if self.last_frame is not None:
            self.later(30, self.animate)

    def read_commands(self):
        for command in os.read(0, 4096).decode().split() or os._exit(0):
            if command == "animate":
                self.last_frame, self.longest_gap = time.monotonic(), 0
                self.animate()
            elif command == "rest":
                self.painted()
                self.last_frame = None
            self.log("done", value=self.longest_gap * 1000)
        return True


if __name__ == "__main__":
    toolkit, title, rows = sys.argv[1:]
    if toolkit == "qt":
        from ledger_qt import QtLedger as Chosen
    else:
        import gi

        gi.require_versions({"Gtk": f"{toolkit[-1]}.0", "Gdk": f"{toolkit[-1]}.0"})
        Chosen = __import__(f"ledger_{toolkit}").GtkLedger
    Chosen(title, int(rows)).run()
