"""The Properties page of Nemo and Caja, which take a GTK 3 widget where Nautilus takes a list."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import gi

from smarttag_plugin.installation import File
from smarttag_plugin.plugin import Plugin
from smarttag_plugin.report import Row

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402


def property_pages(api: Any, plugin: Plugin, files: Sequence[File]) -> list[Any]:
    grid = Gtk.Grid(margin=18, row_spacing=8, column_spacing=18)
    if not plugin.describe(files, partial(_fill, grid)):
        return []
    page = Gtk.ScrolledWindow(hscrollbar_policy=Gtk.PolicyType.NEVER)
    page.add(grid)
    page.show_all()
    return [api.PropertyPage(name="SmartTag::properties", label=Gtk.Label(label="Tags", visible=True), page=page)]


def _fill(grid: Any, rows: list[Row]) -> None:
    for label in grid.get_children():
        label.destroy()
    for top, row in enumerate(rows):
        for left, text in enumerate(row):
            grid.attach(Gtk.Label(label=text, xalign=0, yalign=0, wrap=True, visible=True), left, top, 1, 1)
