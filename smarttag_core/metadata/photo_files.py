"""A photo with its sidecars, read together and changed together."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from pathlib import Path

from smarttag_core.metadata import files, naming
from smarttag_core.metadata.carrier import Draft
from smarttag_core.metadata.embedded import Embedded
from smarttag_core.metadata.faults import ChangedError, blaming
from smarttag_core.metadata.keywords import Keywords, Tags, indexed, joined, without
from smarttag_core.metadata.model import Edit, WriteOptions
from smarttag_core.metadata.record import NO_RECORD
from smarttag_core.metadata.sidecar import Sidecar
from smarttag_core.tags import tidy

_ATTEMPTS = 3


class PhotoFiles:
    def __init__(self, photo: Path, sidecars: Sequence[Path], options: WriteOptions) -> None:
        self.options, self.root = options, tidy(options.guess_root)
        self.sidecars = [Sidecar.load(path) for path in _distinct(sidecars)]
        self.photo = Embedded(photo)
        self._known = next((sidecar.record for sidecar in self.sidecars if sidecar.record), NO_RECORD)
        self.photo.resolve(self.root, self._known)
        for sidecar in self.sidecars:
            sidecar.resolve(self.root, NO_RECORD if sidecar.record else self.photo.record or NO_RECORD)
            sidecar.catch_up(self.photo)
        self.surplus: list[Sidecar] = []
        """To delete once the others are saved."""
        self._brought: Tags = {}
        self._found = reduce(Keywords.merged, [s.keywords for s in self.sidecars] or [self.photo.finding.keywords])
        self.keywords = self._found.settled()
        self._edit = Edit()
        self._fold_ours()

    def take_over(self, keywords: Keywords) -> None:
        """Adds what another sidecar said."""
        self._brought = joined(self._brought, keywords.tags)
        self.keywords = self.keywords.merged(keywords).settled()

    def apply(self, edit: Edit) -> None:
        self._edit = edit
        self.keywords = self.keywords.edited(edit)

    def drafts(self) -> Iterator[tuple[Sidecar, Draft]]:
        """The sidecars that have to change."""
        unwanted = self._edit.remove + self._edit.reject
        for sidecar in self.sidecars:
            keywords = self._share_of(sidecar)
            if sidecar.record or sidecar.status is None or keywords.guesses or keywords != sidecar.keywords:
                draft = sidecar.plan(keywords, self.root, unwanted, self.photo)
                if sidecar.differs_from(draft):
                    yield sidecar, draft

    @property
    def stale(self) -> bool:
        return bool(self.surplus) or any(self.drafts())

    def save(self) -> list[Path]:
        if not self.sidecars and self.keywords != self._found.settled():
            self.photo.require_readable()
            name = naming.short_name if self.options.short_sidecar_name else naming.long_name
            self.sidecars.append(Sidecar.seeded(self.photo.path.with_name(name(self.photo.path.name)), self.photo))
        for sidecar, draft in list(self.drafts()):
            sidecar.save(draft, self.photo)
        for sidecar in self.surplus:
            with blaming(sidecar.path, "delete"):
                files.sync_folder(self.photo.path.parent)
            sidecar.delete()
        return [sidecar.path for sidecar in self.sidecars]

    def _share_of(self, sidecar: Sidecar) -> Keywords:
        """Decisions and guesses go to every sidecar. Each keeps its own tags, as its viewer shows them."""
        own, everyones = sidecar.keywords, self.keywords.tags
        given = self._brought | indexed(self._edit.add) | own.guesses
        tags = joined(own.tags, {name: everyones[name] for name in given if name in everyones})
        tags = without(tags, tags.keys() - everyones.keys())
        if tags.keys() != own.tags.keys():
            sidecar.keep_always()
        return self.keywords._replace(tags=tags)

    def _fold_ours(self) -> None:
        """Ours would hide a sidecar that arrived under the other name from some viewers."""
        for sidecar in self.sidecars[::-1]:
            alone = sidecar.next_record.embedded.keys() <= {self.photo.extension}
            if len(self.sidecars) > 1 and sidecar.made_by_smarttag and alone and sidecar.untouched:
                self.sidecars.remove(sidecar)
                self.surplus.append(sidecar)
                self.take_over(sidecar.keywords)


def changing(
    photo: Path, sidecars: Sequence[Path], options: WriteOptions, change: Callable[[PhotoFiles], list[Path]]
) -> list[Path]:
    """Starts again from the files if another program saves one meanwhile."""
    for _ in range(_ATTEMPTS - 1):
        try:
            return change(PhotoFiles(photo, _with_arrivals(photo, sidecars), options))
        except ChangedError:
            continue
    return change(PhotoFiles(photo, _with_arrivals(photo, sidecars), options))


def _with_arrivals(photo: Path, sidecars: Sequence[Path]) -> Sequence[Path]:
    if any(map(os.path.lexists, sidecars)):
        return sidecars
    return [photo.with_name(name(photo.name)) for name in (naming.long_name, naming.short_name)]


def _distinct(sidecars: Sequence[Path]) -> list[Path]:
    """People link one name to the other, so that two viewers share a file."""
    present = [path for path in sidecars if os.path.lexists(path)]
    if len(present) < 2:
        return present
    return list({os.path.realpath(path): path for path in reversed(present)}.values())[::-1]
