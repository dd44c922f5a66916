"""A photo with its sidecars, read together, and what each of them should say."""

import os
from collections.abc import Iterator, Sequence
from functools import reduce
from pathlib import Path

from smarttag_core.metadata import naming, xdg_tags
from smarttag_core.metadata.carrier import Draft
from smarttag_core.metadata.embedded import Embedded
from smarttag_core.metadata.keywords import Keywords, Tags, indexed, joined, without
from smarttag_core.metadata.model import Edit, WriteOptions
from smarttag_core.metadata.record import NO_RECORD
from smarttag_core.metadata.sidecar import Sidecar
from smarttag_core.tags import tidy


class PhotoFiles:
    def __init__(self, photo: Path, sidecars: Sequence[Path], options: WriteOptions) -> None:
        self.options, self.root = options, tidy(options.guess_root)
        self.sidecars = [Sidecar.load(path) for path in _distinct(sidecars)]
        self.load_photo(photo)
        for sidecar in self.sidecars:
            sidecar.resolve(self.root, NO_RECORD if sidecar.record else self.photo.record or NO_RECORD)
            sidecar.catch_up(self.photo)
        carried = [sidecar.keywords for sidecar in self.sidecars] or [self.photo.finding.keywords]
        self.keywords = self._as_found = reduce(Keywords.merged, carried).settled()
        self.surplus: list[Sidecar] = []
        """To delete once the others are saved."""
        self.undoing = False
        self._added: Tags = {}
        self._unwanted: tuple[str, ...] = ()
        self._fold_ours()

    def load_photo(self, path: Path) -> None:
        self.photo = Embedded(path)
        self.photo.resolve(self.root, next((sidecar.record for sidecar in self.sidecars if sidecar.record), NO_RECORD))

    def apply(self, edit: Edit) -> None:
        self._added = joined(self._added, indexed(edit.add))
        self._unwanted += edit.remove + edit.reject
        self.keywords = self.keywords.edited(edit)

    def take_over(self, ours: Sidecar) -> None:
        """All that a sidecar of smarttag's says beyond its copy of the photo's own tags."""
        seeded = indexed(tag for seen in ours.next_record.embedded.values() for tag in seen.get("tags", ()))
        added, removed = without(ours.keywords.tags, seeded), without(seeded, ours.keywords.tags)
        self._added = joined(self._added, added)
        theirs = {name: tag for sidecar in self.sidecars for name, tag in sidecar.keywords.tags.items()}
        tags = joined(without(theirs if self.sidecars else self.keywords.tags, removed), self._added)
        self.keywords = self.keywords.merged(ours.keywords)._replace(tags=tags).settled()

    @property
    def stale(self) -> bool:
        return bool(self.surplus or any(self.sidecar_drafts()) or self.photo_draft() or self.attribute_changes())

    @property
    def needs_sidecar(self) -> bool:
        return not self.sidecars and self.keywords != self._as_found

    def add_sidecar(self) -> None:
        self.photo.require_readable()
        names = naming.usual_paths(self.photo.path)
        self.sidecars.append(Sidecar.seeded(names[-1 if self.options.short_sidecar_name else 0], self.photo))

    def sidecar_drafts(self) -> Iterator[tuple[Sidecar, Draft | None]]:
        """The sidecars that have to change. One without a draft is to be deleted."""
        for sidecar in self.sidecars:
            keywords = self._share_of(sidecar)
            if self.undoing and sidecar.can_be_retired(keywords, self.photo):
                yield sidecar, None if sidecar.made_by_smarttag else sidecar.as_found()
            elif sidecar.record or sidecar.status is None or keywords.guesses or keywords != sidecar.keywords:
                draft = sidecar.plan(keywords, self.root, self._unwanted, self.photo)
                if sidecar.differs_from(draft):
                    yield sidecar, draft

    def photo_draft(self) -> Draft | None:
        """Undo also takes out what was embedded before the setting was turned off."""
        if self.options.embed and self.photo.writable:
            were_tags = {name for s in self.sidecars for name in s.next_record.keywords.tags}
            removed = (were_tags | self._as_found.tags.keys()) - self.keywords.tags.keys()
            tags = joined(without(self.photo.finding.keywords.tags, removed), self.keywords.tags)
            keywords = self.keywords._replace(tags=tags).settled()
        elif self.undoing and self.photo.written_by_smarttag:
            inside = self.photo.finding.keywords.settled()
            keywords = inside.undone(without(inside.guesses, self.keywords.guesses))
        else:
            return None
        return self.photo.plan(keywords, self.root, self._unwanted, self.undoing)

    def attribute_changes(self) -> list[tuple[str, list[str]]]:
        if self.options.xdg_tags or self.undoing:
            return xdg_tags.changes(self.photo.path, self.keywords, self.root, only_remove=not self.options.xdg_tags)
        return []

    def _share_of(self, sidecar: Sidecar) -> Keywords:
        """Decisions and guesses go to every sidecar. Each keeps its own tags, as its viewer shows them."""
        own, everyones = sidecar.keywords, self.keywords.tags
        given = joined(own.tags, {name: everyones[name] for name in self._added | own.guesses if name in everyones})
        tags = without(given, given.keys() - everyones.keys())
        if tags.keys() != own.tags.keys():
            sidecar.keep_always()
        return self.keywords._replace(tags=tags)

    def _fold_ours(self) -> None:
        """Ours would hide a sidecar that arrived under the other name from some viewers."""
        for sidecar in self.sidecars[::-1]:
            unshared = sidecar.next_record.embedded.keys() <= {self.photo.suffix}
            heirs = [other for other in self.sidecars if other is not sidecar]
            if sidecar.holds_decisions(sidecar.keywords):  # A RAW file's sidecar goes wherever the RAW file does.
                heirs = [other for other in heirs if not other.is_for_another_format(self.photo)]
            if heirs and unshared and sidecar.deletable:
                self.sidecars.remove(sidecar)
                self.surplus.append(sidecar)
                self.take_over(sidecar)


def _distinct(sidecars: Sequence[Path]) -> list[Path]:
    """People link one name to the other, so that two viewers share a file."""
    present = [path for path in sidecars if os.path.lexists(path)]
    if len(present) < 2:
        return present
    return list({os.path.realpath(path): path for path in reversed(present)}.values())[::-1]
