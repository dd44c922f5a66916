"""Reads and presses what is on screen through AT-SPI, as a screen reader does. Runs in the system's Python.

Each line of input is a JSON request, and is answered with a line.
"""

import json
import sys

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # noqa: E402

PRESSABLE = (Atspi.Role.MENU_ITEM, Atspi.Role.PUSH_BUTTON, Atspi.Role.RADIO_BUTTON)
BYSTANDERS = ("NautilusToolbar", "AdwTabBar", "Sidebar", "GtkActionBar")  # Each widget read costs several calls.


def walk(widget):
    yield widget
    if widget.get_name() in BYSTANDERS:
        return
    for index in range(widget.get_child_count()):
        if child := widget.get_child_at_index(index):
            yield from walk(child)


def widgets(application=None):
    desktop = Atspi.get_desktop(0)
    desktop.clear_cache()
    for program in map(desktop.get_child_at_index, range(desktop.get_child_count())):
        if program and application in (None, program.get_name()):
            yield from walk(program)


def named(name):
    return (widget for widget in widgets() if widget.get_name() == name)


def texts():
    return list(filter(None, (widget.get_name() for widget in widgets())))


def rows():
    """The texts in each row of a GTK 4 list, where an empty label goes by the name of its class."""
    found = (widget for widget in widgets() if widget.get_role() == Atspi.Role.TABLE_ROW)
    labels = ([cell.get_name() for cell in walk(row) if cell.get_role() == Atspi.Role.LABEL] for row in found)
    return [["" if text == "GtkLabel" else text for text in row] for row in labels]


def press(name):
    return any(widget.get_role() in PRESSABLE and widget.do_action(0) for widget in named(name))


def centre(text):
    for widget in named(text):
        box = widget.get_extents(Atspi.CoordType.WINDOW)
        if box.width > 0:
            return [box.x + box.width // 2, box.y + box.height // 2]
    return None


def fill(text):
    entries = (widget for widget in widgets("smarttag") if "EditableText" in widget.get_interfaces())
    return any(entry.set_text_contents(text) for entry in entries)


for line in sys.stdin:
    name, *arguments = json.loads(line)
    while GLib.MainContext.default().iteration(False):
        pass
    try:
        answer = globals()[name](*arguments)
    except GLib.Error:  # A widget went away while it was being read.
        answer = []
    print(json.dumps(answer), flush=True)
