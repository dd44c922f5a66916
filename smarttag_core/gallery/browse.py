"""The gallery as a viewer uses it: long lists of photo ids, and the details of the few that are on screen."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from smarttag_core import tags
from smarttag_core.catalogue.browsing import Browsing
from smarttag_core.catalogue.marks import Kind
from smarttag_core.catalogue.rows import Photo
from smarttag_core.gallery import query
from smarttag_core.gallery.gallery import Gallery
from smarttag_core.gallery.operation import operation

EVERYWHERE = Path("/")
MAX_NEAR_MISSES = 500


class Card(NamedTuple):
    id: int
    path: Path
    version: int
    """Changes when the file does."""
    tags: list[str]
    guesses: list[str]


class TagEntry(NamedTuple):
    tag: str
    examples: int
    guesses: int


class FolderEntry(NamedTuple):
    path: Path
    depth: int
    photos: int
    """In it and below it."""


class Offers(NamedTuple):
    """Photo ids, each with its confidence."""

    guesses: list[tuple[int, float | None]]
    near_misses: list[tuple[int, float | None]]


class Browse:
    """Lists cover the photos in or below `folder`, which is canonical. Nothing here writes or waits."""

    def __init__(self, gallery: Gallery, folder: Path = EVERYWHERE) -> None:
        self.space = gallery.space
        self._folder = folder

    @operation
    def identity(self) -> str:
        """Changes when the catalogue is rebuilt, which gives the photos other ids."""
        return self.space.catalogue.state.get("identity") or ""

    @operation
    def revision(self) -> int:
        """Changes when another gallery writes. Only the values from one gallery can be compared."""
        return self._lists.changes_seen()

    @operation
    def roots(self) -> list[Path]:
        return self.space.catalogue.decisions.roots()

    @operation
    def tags(self) -> list[TagEntry]:
        """Every tag of the library, with its counts in the folder."""
        known = query.all_tags(self.space)
        if self._folder == EVERYWHERE and not self.space.catalogue.folders.offline():
            return [TagEntry(*counts[:3]) for counts in known if counts.examples or counts.guesses]
        own, guessed = self._lists.tally(Kind.TAG), self._lists.tally(Kind.GUESS)
        keyed = ((counts.tag, tags.key(counts.tag)) for counts in known if counts.examples or counts.guesses)
        return [TagEntry(tag, own.get(key, 0), guessed.get(key, 0)) for tag, key in keyed]

    @operation
    def folders(self) -> list[FolderEntry]:
        """The tree of folders that hold photos, each parent before its children."""
        tops = self.roots() if self._folder == EVERYWHERE else [self._folder]
        return _tree(self._lists.folder_sizes(), set(tops))

    @operation
    def photos(self, tag: str | None = None) -> list[int]:
        return self._lists.photos(tag and tags.key(tag))

    @operation
    def offers(self, tag: str) -> Offers:
        return Offers(self._lists.guesses(tags.key(tag)), self._lists.near_misses(tags.key(tag), MAX_NEAR_MISSES))

    @operation
    def cards(self, photos: Iterable[int]) -> list[Card]:
        """Leaves out the ids of photos that are gone, or never were."""
        return [self._card(photo) for photo in map(self.space.catalogue.photos.get, photos) if photo and not photo.gone]

    @operation
    def cards_at(self, paths: Iterable[Path]) -> list[Card]:
        return [self._card(photo) for photo in map(self.space.catalogue.photos.at, paths) if photo]

    @operation
    def has_photos(self) -> bool:
        return self._lists.has_photos()

    @property
    def _lists(self) -> Browsing:
        return Browsing(self.space.catalogue.db, self._folder)

    def _card(self, photo: Photo) -> Card:
        marks = self.space.catalogue.marks.of(photo.id)
        version = crc32(ascii((photo.location, photo.size, photo.mtime)).encode())
        return Card(photo.id, photo.path, version, list(marks[Kind.TAG].values()), list(marks[Kind.GUESS].values()))


def _tree(sizes: dict[Path, int], tops: set[Path]) -> list[FolderEntry]:
    """A folder hangs from the outermost top above it. One with no such top stands alone."""
    top_names = {top.parts for top in tops}
    totals: Counter[tuple[tuple[str, ...], tuple[str, ...]]] = Counter()
    for folder, size in sizes.items():
        lineage = [folder.parts[:length] for length in range(1, len(folder.parts) + 1)]
        top = next((names for names in lineage if names in top_names), folder.parts)
        for names in lineage[len(top) - 1 :]:
            totals[top, names] += size
    in_order = sorted(totals, key=lambda entry: (entry[0], [(name.casefold(), name) for name in entry[1]]))
    return [FolderEntry(Path(*names), len(names) - len(top), totals[top, names]) for top, names in in_order]
