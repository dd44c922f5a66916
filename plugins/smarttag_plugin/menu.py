"""The entries of the Tags menu, apart from any file manager's widgets."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from smarttag_plugin.actions import Actions
from smarttag_plugin.report import Report, photo_count, spelled

_MAX_TAGS = 15
_MAX_TAG_LETTERS = 60


class Entry(NamedTuple):
    label: str
    action: Callable[[], None] | None = None
    entries: Sequence["Entry"] = ()


def tags_menu(actions: Actions, photos: Mapping[str, Report], folders: Sequence[str]) -> Entry:
    """Entries with nothing to act on are left out."""
    own = _photos_by_tag((photo, report.tags) for photo, report in photos.items())
    guessed = _photos_by_tag((photo, report.guesses) for photo, report in photos.items())
    carried = _photos_by_tag((photo, [*report.tags, *report.guesses]) for photo, report in photos.items())
    places = {*folders, *map(os.path.dirname, photos)}
    entries = [
        Entry("Add Tag…", partial(actions.add, list(photos)) if photos else None),
        _choice("Remove", "Tag", _decisions(actions, "remove", own, photos)),
        _choice("Accept", "Guess", _verdicts(actions, "accept", guessed, photos)),
        _choice("Reject", "Guess", _verdicts(actions, "reject", guessed, photos)),
        Entry("Guess Now", partial(actions.guess, [*photos, *folders]) if places else None),
        Entry("Review This Folder", partial(actions.review, os.path.commonpath(list(places))) if places else None),
        _search(actions, carried),
    ]
    return Entry("Tags", entries=[entry for entry in entries if entry.action or entry.entries])


def _choice(verb: str, noun: str, entries: Sequence[Entry]) -> Entry:
    """A submenu, unless there is only one thing to choose."""
    if len(entries) == 1:
        return Entry(f"{verb} {entries[0].label}", entries[0].action)
    return Entry(f"{verb} {noun}", entries=entries)


def _photos_by_tag(tags_by_photo: Iterable[tuple[str, Iterable[str]]]) -> dict[str, list[str]]:
    """The commonest tag first."""
    found: dict[str, list[str]] = {}
    for photo, tags in tags_by_photo:
        for tag in tags:
            found.setdefault(tag, []).append(photo)
    return dict(sorted(found.items(), key=lambda entry: -len(entry[1])))


def _decisions(actions: Actions, verb: str, by_tag: dict[str, list[str]], photos: Mapping[str, Report]) -> list[Entry]:
    return [
        Entry(_name(tag) + _detail(tag, carriers, photos), partial(actions.decide, verb, {tag: carriers}))
        for tag, carriers in list(by_tag.items())[:_MAX_TAGS]
    ]


def _verdicts(actions: Actions, verb: str, by_tag: dict[str, list[str]], photos: Mapping[str, Report]) -> list[Entry]:
    entries = _decisions(actions, verb, by_tag, photos)
    if len(by_tag) > 1:
        count = sum(map(len, by_tag.values()))
        entries.append(Entry(f"All {count:,} Guesses", partial(actions.decide, verb, by_tag)))
    return entries


def _search(actions: Actions, carried: Iterable[str]) -> Entry:
    entries = [Entry(_name(tag), partial(actions.show_tagged, tag)) for tag in list(carried)[:_MAX_TAGS]]
    if not entries:
        return Entry("Show All Photos with Tag…", actions.ask_and_show_tagged)
    return Entry("Show All Photos with Tag", entries=[*entries, Entry("Other Tag…", actions.ask_and_show_tagged)])


def _name(tag: str) -> str:
    name = spelled(tag)
    return f"“{name}”" if len(name) <= _MAX_TAG_LETTERS else f"“…{name[-_MAX_TAG_LETTERS:]}”"


def _detail(tag: str, carriers: Sequence[str], photos: Mapping[str, Report]) -> str:
    if len(photos) > 1:
        return f" ({photo_count(len(carriers))})"
    confidence = photos[carriers[0]].guesses.get(tag)
    return "" if confidence is None else f" ({confidence:.0%})"
