"""smarttag in Caja."""

# mypy: allow-subclassing-any

from typing import Any

from gi.repository import Caja, GObject
from smarttag_plugin.installation import File
from smarttag_plugin.page import property_pages
from smarttag_plugin.plugin import Plugin


class SmartTag(
    GObject.GObject,
    Caja.ColumnProvider,
    Caja.InfoProvider,
    Caja.MenuProvider,
    Caja.PropertyPageProvider,
):
    def __init__(self) -> None:
        super().__init__()
        self._plugin = Plugin(Caja, ["caja"])

    def get_columns(self) -> list[Any]:
        return self._plugin.columns()

    def update_file_info(self, file: File) -> None:
        self._plugin.decorate(file)

    def get_file_items(self, _window: object, files: list[File]) -> list[Any]:
        return self._plugin.selection_menu(files)

    def get_background_items(self, _window: object, folder: File) -> list[Any]:
        return self._plugin.background_menu(folder)

    def get_property_pages(self, files: list[File]) -> list[Any]:
        return property_pages(Caja, self._plugin, files)
