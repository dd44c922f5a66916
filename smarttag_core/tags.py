"""Tag names: levels joined by `|`, and which spellings mean the same tag."""

import unicodedata
from collections.abc import Iterable

SEPARATOR = "|"


def levels(tag: str) -> list[str]:
    return tag.split(SEPARATOR)


def tidy(tag: str) -> str:
    """The tag with composed accents, single spaces and no empty level."""
    spaced = (" ".join(level.split()) for level in levels(unicodedata.normalize("NFC", tag)))
    return SEPARATOR.join(filter(None, spaced))


def key(tag: str) -> str:
    """What all spellings of one tag have in common."""
    return tidy(tag.casefold())


def last_level(tag: str) -> str:
    return levels(tag)[-1]


def lineage(tag: str) -> list[str]:
    """`Pets|Rex` gives `Pets` and `Pets|Rex`."""
    parts = levels(tag)
    return [SEPARATOR.join(parts[: depth + 1]) for depth in range(len(parts))]


def most_specific(tags: Iterable[str]) -> list[str]:
    """The tags that are not a parent of another one, in their order."""
    tags = list(tags)
    parents = {key(parent) for tag in tags for parent in lineage(tag)[:-1]}
    return [tag for tag in tags if key(tag) not in parents]
