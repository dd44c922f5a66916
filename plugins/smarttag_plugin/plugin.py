"""The plugin, in terms of the extension interface that Nautilus, Nemo and Caja have in common."""

import zlib
from collections.abc import Callable, Sequence
from typing import Any

from smarttag_plugin.actions import Actions
from smarttag_plugin.board import Board
from smarttag_plugin.commands import batches
from smarttag_plugin.installation import File, folder_of, photo_of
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
        """Answer at once with what is known. A file manager waits for one file before it asks about the next."""
        report = NOTHING
        if photo := photo_of(file):
            self._board.notice(photo, file.get_uri())
            report = self._board.report(photo)
        file.add_string_attribute(_ATTRIBUTE, "" if report is NOTHING else report.column_text())
        if report.guesses:
            file.add_emblem(_EMBLEM)

    def selection_menu(self, files: Sequence[File]) -> list[Any]:
        photos = {photo: self._board.report(photo) for photo in _photos(files)}
        folders = list(filter(None, map(folder_of, files)))
        if not photos and not folders:
            return []
        return [self._item(tags_menu(self._actions, photos, folders), "SmartTag::selection")]

    def background_menu(self, file: File) -> list[Any]:
        folder = folder_of(file)
        return [self._item(tags_menu(self._actions, {}, [folder] if folder else []), "SmartTag::background")]

    def describe(self, files: Sequence[File], show: Callable[[list[Row]], None]) -> bool:
        """Show what is known of the photos, if there are any, and then what smarttag says now."""
        photos = _photos(files)
        reports: dict[str, Report] = {photo: self._board.report(photo) for photo in photos}
        waiting = batches(photos)

        def proceed(batch: Sequence[str], fresh: list[Report]) -> None:
            reports.update(zip(batch, fresh, strict=True))
            show(property_rows(list(reports.values())))
            if following := next(waiting, None):
                look_up(following, lambda answer: proceed(following, answer))

        if photos:
            proceed([], [])
        return bool(photos)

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


def _photos(files: Sequence[File]) -> list[str]:
    return list(filter(None, map(photo_of, files)))
