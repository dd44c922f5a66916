"""smarttag in Nemo."""

# mypy: allow-subclassing-any

from typing import Any

from gi.repository import GObject, Nemo
from smarttag_plugin.installation import File
from smarttag_plugin.page import property_pages
from smarttag_plugin.plugin import Plugin


class SmartTag(
    GObject.GObject,
    Nemo.ColumnProvider,
    Nemo.InfoProvider,
    Nemo.MenuProvider,
    Nemo.PropertyPageProvider,
    Nemo.NameAndDescProvider,
):
    def __init__(self) -> None:
        super().__init__()
        self._plugin = Plugin(Nemo, ["nemo"])

    def get_name_and_desc(self) -> list[str]:
        return ["smarttag:::Shows and corrects the tags of photos"]

    def get_columns(self) -> list[Any]:
        return self._plugin.columns()

    def update_file_info(self, file: File) -> None:
        self._plugin.decorate(file)

    def get_file_items(self, _window: object, files: list[File]) -> list[Any]:
        return self._plugin.selection_menu(files)

    def get_background_items(self, _window: object, folder: File) -> list[Any]:
        return self._plugin.background_menu(folder)

    def get_property_pages(self, files: list[File]) -> list[Any]:
        return property_pages(Nemo, self._plugin, files)
