"""An X client that grabs the keyboard. Each line of standard input is a command, and is printed once it is done.

root: grabs for the root window. cover: first covers the screen, as a locker does. release: lets go.
window: opens an ordinary window, whose key presses are printed. own: grabs for that window.
menu: grabs for a brand-new helper window, as GTK does before it shows a menu.
"""

import ctypes as c
import select
import sys

X = c.CDLL("libX11.so.6")
X.XOpenDisplay.restype = c.c_void_p
display = c.c_void_p(X.XOpenDisplay(None))
root = X.XDefaultRootWindow(display)
KEY_PRESS, KEY_PRESS_MASK, OVERRIDE_REDIRECT, ASYNC = 2, 1, 1 << 9, 1


def create(x, y, width, height, unmanaged):
    window = X.XCreateSimpleWindow(display, root, x, y, width, height, 0, c.c_ulong(0), c.c_ulong(0))
    attributes = (c.c_int * 28)()
    attributes[22] = unmanaged
    X.XChangeWindowAttributes(display, window, OVERRIDE_REDIRECT, attributes)
    X.XStoreName(display, window, b"Grabber")
    X.XSelectInput(display, window, KEY_PRESS_MASK)
    X.XMapWindow(display, window)
    return window


def grab(window):
    assert X.XGrabKeyboard(display, window, 0, ASYNC, ASYNC, c.c_ulong(0)) == 0


event = (c.c_int * 48)()
while True:
    while X.XPending(display):
        X.XNextEvent(display, event)
        if event[0] == KEY_PRESS:
            print("key", flush=True)
    if sys.stdin not in select.select([sys.stdin, X.XConnectionNumber(display)], [], [])[0]:
        continue
    command = sys.stdin.readline().strip()
    if command == "root":
        grab(root)
    elif command == "cover":
        grab(create(0, 0, X.XDisplayWidth(display, 0), X.XDisplayHeight(display, 0), True))
    elif command == "window":
        own = create(0, 0, 300, 200, False)
    elif command == "own":
        grab(own)
    elif command == "menu":
        grab(create(-100, -100, 10, 10, True))
    elif command == "release":
        X.XUngrabKeyboard(display, c.c_ulong(0))
    else:
        break
    X.XSync(display, 0)
    print(command, flush=True)
