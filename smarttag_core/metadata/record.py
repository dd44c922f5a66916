"""What smarttag notes in a file's XMP, in its own namespace. docs/sidecars.md gives the format."""

import json
from typing import Any, NamedTuple

from smarttag_core.metadata.faults import ContentError
from smarttag_core.metadata.keywords import NO_KEYWORDS, Keywords, indexed
from smarttag_core.metadata.namespaces import qualified
from smarttag_core.metadata.packet import Packet

VERSION = 1
NAMESPACE = qualified("smarttag:")
_VERSION, _MEMORY = NAMESPACE + "Version", NAMESPACE + "Memory"
_LISTS = [NAMESPACE + name for name in ("Guessed", "Withdrawn", "Rejected", "Dismissed", "Adopted")]

Lists = dict[str, list[str]]


class Record(NamedTuple):
    keywords: Keywords = NO_KEYWORDS
    roots: list[str] = []  # noqa: RUF012
    """Each guess root used in this file, the present one last."""
    written: Lists = {}  # noqa: RUF012
    """Each field's entries after the last write."""
    ours: Lists = {}  # noqa: RUF012
    """Of those, the ones that smarttag put there. No other is deleted unasked."""
    added_fields: list[str] = []  # noqa: RUF012
    embedded: dict[str, Lists] = {}  # noqa: RUF012
    """The `tags`, `guesses`, `dismissed` and landmarks last seen in each photo of this sidecar, by suffix."""
    seeds: dict[str, dict[str, str]] = {}  # noqa: RUF012
    """Fingerprints of the photo's other properties as last seen, by suffix."""
    origin: str = "found"
    """`found` or `made` for a sidecar, `embedded` where smarttag wrote into the photo."""
    precious: bool = False
    """The file holds the only copy of something, such as a tag added through smarttag."""
    seal: str = ""
    """A digest of all else in the file. Empty once another program has changed anything."""

    def with_suffix_changed(self, old: str, new: str) -> "Record":
        return self._replace(
            embedded={new if suffix == old else suffix: seen for suffix, seen in self.embedded.items()},
            seeds={new if suffix == old else suffix: seeds for suffix, seeds in self.seeds.items()},
        )

    def says_the_same(self, other: "Record") -> bool:
        """A viewer that merely re-saves a file is no reason to write it again."""
        return self._replace(written=other.written, ours=other.ours, seal=other.seal) == other


NO_RECORD = Record()


def read_record(packet: Packet) -> Record | None:
    if _VERSION not in packet:
        return None
    try:
        if int(packet.text(_VERSION)) > VERSION:
            raise ContentError("was written by a newer smarttag: upgrade to use it")
        memory = json.loads(packet.text(_MEMORY))
        lists = [_checked(memory.pop("tags", []), [""]), *map(packet.items, _LISTS)]
        known = {name: _checked(memory[name], shape) for name, shape in _SHAPES.items() if name in memory}
        return Record(Keywords(*map(indexed, lists)), **known)
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise ContentError("has a damaged smarttag:Memory: delete its smarttag properties") from error


def write_record(packet: Packet, record: Record | None) -> None:
    for name in (_VERSION, *_LISTS, _MEMORY):
        packet.remove(name)
    if record is None:
        return
    packet.set_text(_VERSION, str(VERSION))
    for name, tags in zip(_LISTS, record.keywords[1:], strict=True):
        if tags:
            packet.set_items(name, list(tags.values()))
    memory = {"tags": list(record.keywords.tags.values())} | {name: getattr(record, name) for name in _SHAPES}
    filled = {name: value for name, value in memory.items() if value}
    packet.set_text(_MEMORY, json.dumps(filled, ensure_ascii=False, separators=(",", ":")))


_SHAPES: dict[str, Any] = {
    "roots": [""],
    "written": {"": [""]},
    "ours": {"": [""]},
    "added_fields": [""],
    "embedded": {"": {"": [""]}},
    "seeds": {"": {"": ""}},
    "origin": "",
    "precious": False,
    "seal": "",
}


def _checked(value: Any, shape: Any) -> Any:
    if type(value) is not type(shape):
        raise TypeError(value)
    if isinstance(value, dict):
        return {name: _checked(item, shape[""]) for name, item in value.items()}
    return [_checked(item, shape[0]) for item in value] if isinstance(value, list) else value
