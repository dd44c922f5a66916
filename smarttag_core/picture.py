"""What recognisers are given, and what they answer."""

from typing import TYPE_CHECKING, NamedTuple

from smarttag_core.capture import Place

if TYPE_CHECKING:
    from smarttag_core.descriptor import Descriptor


class Picture(NamedTuple):
    """One shot. Exact copies, and a RAW file with its JPEG, are several photos of one picture.

    Tags are keys (see `tags.key`), and `tags` holds the parents of each tag as well.
    """

    id: int
    descriptor: "Descriptor"
    time: float
    """Seconds since 1970 on the camera's wall clock, or the file's mtime if `time_is_mtime`."""
    time_is_mtime: bool = False
    place: Place | None = None
    camera: str | None = None
    tags: frozenset[str] = frozenset()
    rejected: frozenset[str] = frozenset()


class Guess(NamedTuple):
    """A tag that a picture may deserve, with the reasons."""

    tag: str
    confidence: float
    examples: tuple[int, ...] = ()
    """The most similar pictures that carry the tag, best first."""
    seconds_apart: float | None = None
    """From the tag's nearest example in time, if that counted as evidence."""
    metres_apart: float | None = None
    """From the tag's nearest example on the map, if that counted as evidence."""
