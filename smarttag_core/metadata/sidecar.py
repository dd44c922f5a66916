"""One sidecar: what it says, given the photo beside it, and how it is saved."""

import os
from collections.abc import Collection
from pathlib import Path

from smarttag_core.metadata import files, naming, seeding, traces, wiping
from smarttag_core.metadata.carrier import Carrier, Draft
from smarttag_core.metadata.embedded import Embedded, extension
from smarttag_core.metadata.faults import blaming
from smarttag_core.metadata.fields import XMP_FIELDS
from smarttag_core.metadata.keywords import NO_KEYWORDS, Keywords, among, identity, indexed, joined, without
from smarttag_core.metadata.namespaces import qualified
from smarttag_core.metadata.packet import Packet
from smarttag_core.metadata.record import NO_RECORD, Lists, Record
from smarttag_core.tags import last_level


class Sidecar(Carrier):
    keywords: Keywords
    """With the changes made inside the photo since the last write."""

    def __init__(self, path: Path, data: bytes = b"", status: os.stat_result | None = None) -> None:
        super().__init__(Packet(data) if status else Packet())
        self.path, self.data, self.status = path, data, status
        self.next_record = self.record or NO_RECORD

    @classmethod
    def load(cls, path: Path) -> "Sidecar":
        with blaming(path, "read"):
            return cls(path, *files.load(path))

    @classmethod
    def seeded(cls, path: Path, photo: Embedded) -> "Sidecar":
        sidecar = cls(path)
        sidecar.next_record = Record(origin="made", roots=(photo.record or NO_RECORD).roots)
        sidecar.fields = {field: entries for field, entries in photo.fields.items() if field in XMP_FIELDS}
        tags = photo.finding.keywords.tags.values()
        copies = {
            field: photo.finding.ours[field] | (traces.supported(field, tags) & set(map(identity, entries)))
            for field, entries in sidecar.fields.items()
        }
        sidecar.finding = photo.finding._replace(ours=copies)
        sidecar.keywords = photo.finding.keywords
        sidecar._refresh(photo, wiped=False)
        return sidecar

    @property
    def made_by_smarttag(self) -> bool:
        return self.next_record.origin == "made"

    @property
    def deletable(self) -> bool:
        """All of it is smarttag's."""
        return self.made_by_smarttag and self.untouched and not self.path.is_symlink()

    def holds_decisions(self, keywords: Keywords) -> bool:
        return bool(self.next_record.precious or keywords.rejected or keywords.dismissed)

    def can_be_retired(self, keywords: Keywords, photo: Embedded) -> bool:
        """The record can go, and with it a sidecar that smarttag made."""
        record = self.record
        if record is None or keywords.guesses or self.holds_decisions(keywords) or not self.untouched:
            return False
        # Only the record tells a guess that a viewer copied into a photo, or one without a root, from a tag.
        in_partner = any(seen.get("guesses") for name, seen in record.embedded.items() if name != photo.suffix)
        if in_partner or not photo.free_of_guesses:
            return False
        return self.deletable if self.made_by_smarttag else all(record.roots)

    def keep_always(self) -> None:
        self.next_record = self.next_record._replace(precious=True)

    def catch_up(self, photo: Embedded) -> None:
        self.keywords = self.finding.keywords
        self._follow_new_suffix(photo)
        seen = self.next_record.embedded.get(photo.suffix)
        if photo.failure:
            if seen is None and not self._overrides(photo):
                photo.require_readable()
            return
        wiped = wiping.was_wiped(photo, seen or {})
        # A bare photo may have lost its one keyword either way, and the user's own sidecar gets the benefit.
        wiped |= photo.stripped and not photo.blocks.exif and not self.made_by_smarttag
        if seen is not None:
            self._follow(photo, seen, wiped)
        else:
            inside = photo.finding.keywords
            self.keywords = self.keywords.merged(
                inside._replace(tags={}, guesses={}) if self._overrides(photo) else inside
            )
        self._dismiss_deleted_lookalikes(photo)
        if self.made_by_smarttag:
            self._refresh(photo, wiped)

    def is_for_another_format(self, photo: Embedded) -> bool:
        return extension(self.packet.text(qualified("photoshop:SidecarForExtension"))) not in ("", photo.extension)

    def plan(self, keywords: Keywords, root: str, unwanted: Collection[str], photo: Embedded) -> Draft:
        record, inside = self.next_record, photo.finding.keywords.settled()
        if not photo.failure:
            lists = {"tags": inside.tags, "guesses": inside.guesses, "dismissed": inside.dismissed}
            seen = {name: sorted(tags.values()) for name, tags in lists.items() if tags}
            seen |= {name: found for name, found in wiping.landmarks(photo).items() if found}
            record = record._replace(embedded=record.embedded | {photo.suffix: seen})
        # Such a keyword may be the user's, and a viewer erases from the photo what the sidecar lacks.
        lookalikes = without(
            photo.finding.lookalikes, keywords.tags, keywords.guesses, keywords.rejected, keywords.dismissed
        )
        with blaming(self.path, "write"):
            return self.draft(keywords, root, unwanted, record, indexed(map(last_level, lookalikes.values())))

    def save(self, draft: Draft, photo: Embedded) -> None:
        with blaming(self.path, "write"):
            data = self.render(draft, self.packet)
            if len(data) > files.MAX_SIDECAR_BYTES:
                raise files.too_large()
            if self.status:
                files.replace(self.path, data, self.status, self.data)
            else:
                files.create(self.path, data, photo.status)

    def delete(self) -> None:
        assert self.status
        with blaming(self.path, "delete"):
            files.delete(self.path, self.status, self.data)

    def _follow_new_suffix(self, photo: Embedded) -> None:
        """`IMG.JPG` in the record is this `IMG.jpg` before a rename, unless both exist and share this sidecar."""
        known = self.next_record.embedded
        is_shared = not naming.is_long(self.path, photo.path)
        for old in () if photo.suffix in known else known:
            if extension(old) == photo.extension and not (is_shared and naming.has_sibling(photo.path, old)):
                self.next_record = self.next_record.with_suffix_changed(old, photo.suffix)
                return

    def _dismiss_deleted_lookalikes(self, photo: Embedded) -> None:
        """Otherwise the next write would copy them from the photo again."""
        for name, guess in without(photo.finding.lookalikes, self.keywords.guesses).items():
            entry = identity(last_level(guess))
            had_it = (field for field in XMP_FIELDS if entry in indexed(self.next_record.written.get(field.name, ())))
            if any(entry not in indexed(self.fields.get(field, ())) for field in had_it):
                self.keywords = self.keywords._replace(dismissed=self.keywords.dismissed | {name: guess})

    def _follow(self, photo: Embedded, seen: Lists, wiped: bool) -> None:
        inside, mine = photo.finding.keywords.settled(), self.keywords
        tags, guesses = indexed(seen.get("tags", ())), indexed(seen.get("guesses", ()))
        if wiped:
            if without(tags, inside.tags):
                self.keep_always()
            tags, guesses = among(tags, inside.tags), {}
        vanished = without(guesses, inside.guesses, without(inside.withdrawn, inside.dismissed))
        # digiKam saves our record into the photo, which shows up a guess that it left out at that very save.
        vanished |= without(inside.dismissed, indexed(seen.get("dismissed", ())))
        is_flat = not any(field.separator for field in photo.fields)
        given = without(inside.tags, tags, traces.words(mine.tags.values()) if is_flat else ())
        self.keywords = mine._replace(
            tags=joined(without(mine.tags, without(tags, inside.tags)), given),
            dismissed=mine.dismissed | {name: tag for name, tag in vanished.items() if name in mine.guesses},
        )
        if not self.made_by_smarttag and self.keywords.tags != mine.tags:
            self.keep_always()

    def _refresh(self, photo: Embedded, wiped: bool) -> None:
        _ = self.untouched  # Judged before smarttag's own changes.
        record = self.next_record
        old = record.seeds.get(photo.suffix, {})
        keep_lost = wiped or photo.stripped
        new = seeding.refresh(self, photo, old, keep_lost)
        self.next_record = record._replace(seeds=record.seeds | {photo.suffix: new})
        if keep_lost and old.keys() - new.keys():
            self.keep_always()

    def _overrides(self, photo: Embedded) -> bool:
        """Whether keywords that the photo has and this sidecar lacks were removed by the user."""
        if self.made_by_smarttag or self.is_for_another_format(photo):
            return False
        if self.record:
            return bool(self.record.written.keys() - set(self.record.added_fields))
        if self.fields or photo.finding.keywords == NO_KEYWORDS:
            return bool(self.fields)
        assert self.status
        return wiping.is_managed(self.packet) and self.status.st_mtime >= photo.status.st_mtime
