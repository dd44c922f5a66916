"""A file that carries keywords in XMP: a sidecar, or the photo itself."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from smarttag_core.metadata.faults import ContentError
from smarttag_core.metadata.fields import XMP_FIELDS, Fields, read_fields, write_fields
from smarttag_core.metadata.keywords import Keywords, Tags, joined
from smarttag_core.metadata.packet import Packet, digest
from smarttag_core.metadata.record import NAMESPACE, NO_RECORD, Record, read_record, write_record
from smarttag_core.metadata.resolving import Finding, resolve
from smarttag_core.metadata.rewriting import rewritten

_KEYWORD_PROPERTIES = set(XMP_FIELDS.values())


class Draft(NamedTuple):
    fields: Fields
    record: Record | None


class Carrier:
    finding: Finding

    def __init__(self, packet: Packet) -> None:
        self.packet = packet
        self.fields = read_fields(packet)
        self.record = read_record(packet)

    def resolve(self, root: str, elsewhere: Record = NO_RECORD) -> None:
        self.finding = resolve(self.fields, self.record, root, elsewhere)

    @cached_property
    def others(self) -> dict[str, str]:
        """Fingerprints of all properties but the keywords and the record."""
        return other_properties(self.packet)

    @cached_property
    def untouched(self) -> bool:
        """No other program has changed the file since smarttag first wrote it."""
        return self.record is None or self.record.seal == _seal(self.others, self.fields)

    def draft(
        self, keywords: Keywords, root: str, unwanted: Collection[str], base: Record, kept: Tags | None = None
    ) -> Draft:
        """`kept` are shown like the user's tags, but not recorded as such."""
        shown = keywords._replace(tags=joined(keywords.tags, kept or {}))
        fields, ours = rewritten(self.fields, self.finding.ours, shown, root, unwanted)
        added = {field.name for field in fields.keys() - self.fields.keys()}
        record = base._replace(
            keywords=keywords,
            roots=[*(old for old in base.roots if old != root), root],
            written={field.name: entries for field, entries in fields.items()},
            ours={field.name: entries for field, entries in ours.items() if entries},
            added_fields=sorted(added.union(base.added_fields)),
        )
        return Draft(fields, record)

    def as_found(self) -> Draft:
        """The file as it was before smarttag, provided that it is untouched."""
        record = self.record or NO_RECORD
        fields = {}
        for field, entries in self.fields.items():
            ours = set(record.ours.get(field.name, ()))
            kept = [entry for entry in entries if entry not in ours]
            if kept or field.name not in record.added_fields:
                fields[field] = kept
        return Draft(fields, None)

    def differs_from(self, draft: Draft) -> bool:
        if draft.record is None or self.record is None:
            return draft != (self.fields, self.record)
        return draft.fields != self.fields or not draft.record.says_the_same(self.record)

    def render(self, draft: Draft, packet: Packet) -> bytes:
        """The packet with the draft written into it, parsed again to prove that nothing else differs."""
        seal = _seal(self.others, draft.fields) if self.untouched else ""
        others = self.others if packet is self.packet else other_properties(packet)
        write_fields(packet, read_fields(packet), draft.fields)
        write_record(packet, draft.record and draft.record._replace(seal=seal))
        data = bytes(packet)
        result = Packet(data)
        if other_properties(result) != others or _content(read_fields(result)) != _content(draft.fields):
            raise ContentError("cannot be edited without changing something else in it")
        return data


def other_properties(packet: Packet) -> dict[str, str]:
    return {name: packet.fingerprint(name) for name in other_names(packet)}


def other_names(packet: Packet) -> list[str]:
    return [name for name in packet if name not in _KEYWORD_PROPERTIES and not name.startswith(NAMESPACE)]


def _content(fields: Fields) -> list[tuple[str, list[str]]]:
    return [(field.name, sorted(set(fields[field]))) for field in XMP_FIELDS if field in fields]


def _seal(others: dict[str, str], fields: Fields) -> str:
    return digest(repr((sorted(others.items()), _content(fields))))
