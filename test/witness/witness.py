"""What the GTK and Qt witnesses share: the log, the commands on stdin, and the life of windows."""

import json
import os
import signal
import sys
import traceback

CANVAS_SIZE = (200, 120)
BORDER_COLOUR = "#808080"


def crash(*error):
    """Both toolkits would carry on after an exception, and a test would wait for nothing."""
    traceback.print_exception(*error)
    os._exit(1)


sys.excepthook = crash


def padding_of(spec):
    """Vertical, then horizontal."""
    padding = spec.get("padding", 0)
    return padding if isinstance(padding, list) else [padding, padding]


def frame_of(window_spec):
    return window_spec["width"], window_spec["height"], window_spec.get("headerBar", False)


class Witness:
    """A toolkit adds a method `build_TYPE` for each type of widget, and those that `show` calls."""

    def __init__(self):
        self.spec = None
        self.windows = []
        self.input = b""
        self.muted = False
        self.popups = []
        self.radio_groups = {}
        self.after_layout = []

    def log(self, event, id=None, **fields):
        if not self.muted:
            named = {} if id is None else {"id": id}
            print(json.dumps({"event": event, **named, **fields}), flush=True)

    def read_commands(self):
        data = os.read(0, 1 << 16)
        if not data:
            os._exit(0)
        *lines, self.input = (self.input + data).split(b"\n")
        for line in lines:
            command, _, argument = line.decode().partition(" ")
            if command == "sync":
                self.when_idle(lambda: print('{"event": "sync"}', flush=True))
            elif command == "reset":
                self.show(self.spec)
            elif command == "load":
                self.show(json.loads(argument))
            else:
                print(f"Expected sync, reset or load, but got {command!r}", file=sys.stderr)

    def build(self, spec):
        builder = getattr(self, f"build_{spec['type']}", None)
        if builder is None:
            raise ValueError(f"This toolkit has no {spec['type']!r}")
        widget = builder(spec)
        self.apply_common(widget, spec)
        return widget

    def popup_opened(self, popup, id, close):
        self.popups.append((popup, close))
        self.log("open", id)

    def popup_closed(self, popup, id):
        # A button that is clicked twice opens two dialogs with one id.
        self.popups = [each for each in self.popups if each[0] is not popup]
        self.log("close", id)

    def close_top_popup(self):
        if self.popups:
            self.popups.pop()[1]()

    def clicked(self, spec, button):
        self.log("click", spec["id"])
        if spec.get("freezes"):
            os.kill(os.getpid(), signal.SIGSTOP)
        if spec.get("closes"):
            self.close_top_popup()
        if "opens" in spec:
            self.open_dialog({"id": spec["id"], "title": spec["label"], **spec["opens"]}, button)

    def show(self, spec):
        self.muted = True
        while self.popups:
            self.close_top_popup()
        self.spec, self.radio_groups, self.after_layout = spec, {}, []
        old, self.windows = self.windows, []
        for wanted in spec.get("windows", [spec]):
            reusable = old and old[0][0] == frame_of(wanted)
            window = old.pop(0)[1] if reusable else self.create_window(wanted)
            self.windows.append((frame_of(wanted), window))
            self.fill_window(window, wanted)
        for _, window in old:
            self.destroy_window(window)
        self.when_all_painted(self.finish_layout)

    def finish_layout(self):
        for step in self.after_layout:
            step()
        self.when_all_painted(self.announce)

    def announce(self):
        self.muted = False
        self.log("ready", pid=os.getpid())

    def when_all_painted(self, then):
        waiting = [window for _, window in self.windows]

        def painted(window):
            waiting.remove(window)
            if not waiting:
                self.when_idle(then)

        for window in list(waiting):
            self.when_painted(window, lambda window=window: painted(window))
