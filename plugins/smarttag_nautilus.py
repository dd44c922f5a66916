"""smarttag in Nautilus 43 and later."""

# mypy: allow-subclassing-any

from typing import Any

# No version is asked for: Nautilus has loaded its own, which is 4.0 up to release 48 and 4.1 from 49.
from gi.repository import Gio, GObject, Nautilus
from smarttag_plugin.installation import File
from smarttag_plugin.plugin import Plugin
from smarttag_plugin.report import Row


class SmartTag(
    GObject.GObject,
    Nautilus.ColumnProvider,
    Nautilus.InfoProvider,
    Nautilus.MenuProvider,
    Nautilus.PropertiesModelProvider,
):
    def __init__(self) -> None:
        super().__init__()
        self._plugin = Plugin(Nautilus, ["nautilus", "--new-window"])

    def get_columns(self) -> list[Any]:
        return self._plugin.columns()

    def update_file_info(self, file: File) -> None:
        self._plugin.decorate(file)

    def get_file_items(self, files: list[File]) -> list[Any]:
        return self._plugin.selection_menu(files)

    def get_background_items(self, folder: File) -> list[Any]:
        return self._plugin.background_menu(folder)

    def get_models(self, files: list[File]) -> list[Any]:
        items = Gio.ListStore.new(Nautilus.PropertiesItem)

        def show(rows: list[Row]) -> None:
            items.splice(0, len(items), [Nautilus.PropertiesItem(name=name, value=value) for name, value in rows])

        return [Nautilus.PropertiesModel(title="Tags", model=items)] if self._plugin.describe(files, show) else []
