"""The plugin, in terms of the extension interface that Nautilus, Nemo and Caja have in common."""

import zlib
from collections.abc import Callable, Sequence
from typing import Any

from smarttag_plugin.actions import Actions
from smarttag_plugin.board import Board
from smarttag_plugin.installation import File, folder_of, may_be_photo, photo_of
from smarttag_plugin.menu import Entry, tags_menu
from smarttag_plugin.report import NOTHING, Report, Row, look_up, property_rows

_ATTRIBUTE = "smarttag_tags"
_EMBLEM = "smarttag-guess"


class Plugin:
    def __init__(self, api: Any, open_folder: Sequence[str]) -> None:
        """`api` is the file manager's module, and `open_folder` the command that opens one of its windows."""
        self._api = api
        self._board = Board(api.FileInfo.lookup_for_uri)
        self._actions = Actions(self._board, open_folder)

    def columns(self) -> list[Any]:
        description = "Your tags, and guesses with a question mark"
        return [self._api.Column(name="SmartTag::tags", attribute=_ATTRIBUTE, label="Tags", description=description)]

    def decorate(self, file: File) -> None:
        """Answer at once with what is known. A folder is not shown until this has run for each of its files."""
        address = file.get_uri()
        if may_be_photo(address):
            self._board.notice(address)
        report = self._board.report(address)
        file.add_string_attribute(_ATTRIBUTE, "" if report is NOTHING else report.column_text())
        if report.guesses:
            file.add_emblem(_EMBLEM)

    def selection_menu(self, files: Sequence[File]) -> list[Any]:
        photos = self._known(files)
        folders = list(filter(None, map(folder_of, files)))
        if not photos and not folders:
            return []
        return [self._item(tags_menu(self._actions, photos, folders), "SmartTag::selection")]

    def background_menu(self, file: File) -> list[Any]:
        folder = folder_of(file)
        return [self._item(tags_menu(self._actions, {}, [folder] if folder else []), "SmartTag::background")]

    def describe(self, files: Sequence[File], show: Callable[[list[Row]], None]) -> bool:
        """Show what is known of the photos, if there are any, and then what smarttag says now."""
        if photos := self._known(files):
            show(property_rows(list(photos.values())))
            look_up(list(photos), lambda reports: show(property_rows(reports)))
        return bool(photos)

    def _known(self, files: Sequence[File]) -> dict[str, Report]:
        return {photo: self._board.report(file.get_uri()) for file in files if (photo := photo_of(file))}

    def _item(self, entry: Entry, place: str) -> Any:
        # The name follows the label, so that an item left over from an older menu cannot trigger another's action.
        name = f"{place}-{zlib.crc32(entry.label.encode()):x}"
        # A single underscore would mark the next letter as the item's key.
        item = self._api.MenuItem(name=name, label=entry.label.replace("_", "__"))
        if action := entry.action:
            item.connect("activate", lambda _: action())
        else:
            submenu = self._api.Menu()
            for index, child in enumerate(entry.entries):
                submenu.append_item(self._item(child, f"{place}-{index}"))
            item.set_submenu(submenu)
        return item
