"""The entries, as identities, that a tag or a guess leaves in a field once viewers have handled it."""

import re
from collections.abc import Iterable, Set

from smarttag_core.metadata.fields import Field
from smarttag_core.metadata.keywords import identity
from smarttag_core.tags import SEPARATOR, last_level, levels, lineage, tidy


def rooted(guess: str, root: str) -> str:
    return root + SEPARATOR + guess if root else guess


def below(tag: str, root: str) -> str | None:
    """What follows the root, if the tag starts with it."""
    if not identity(tag).startswith(identity(root) + SEPARATOR):
        return None
    return tidy(re.split("[|/]", tag, maxsplit=len(levels(identity(root))))[-1])


def forms(field: Field, tag: str) -> set[str]:
    """Any one of these shows the tag. In a flat field, digiKam leaves `DC` of `AC/DC`."""
    whole = identity(tag)
    return {whole} if field.separator else {whole, identity(last_level(tag)), last_level(whole)}


def words(tags: Iterable[str]) -> set[str]:
    """Every level, as darktable copies them into a flat field."""
    found: set[str] = set()
    for tag in tags:
        found.update(levels(identity(tag)), map(identity, levels(tag)))
    return found


def supported(field: Field, tags: Iterable[str]) -> set[str]:
    """The entries that have a reason to be there while these tags are."""
    tags = list(tags)
    if field.separator:
        return {parent for tag in tags for parent in lineage(identity(tag))}
    return words(tags) | set(map(identity, tags))


def left_by(guess: str, root: str, field: Field, present: Set[str]) -> set[str]:
    """The entries that the guess explains. Levels count only beside the root: alone they are the user's."""
    whole = rooted(guess, root)
    pieces = whole.split(",")  # darktable cuts a tag there.
    found = forms(field, whole)
    if not field.separator:
        was_split = not root or not present.isdisjoint(words([root]))
        return found | words([whole, *pieces]) if was_split else found
    if identity(pieces[0]) in present and identity(whole) not in present:
        found.update(map(identity, pieces))
    return found | supported(field, [whole]) if root else found


def maybe_left_by(guess: str, root: str, field: Field, present: Set[str]) -> set[str]:
    """Adds the levels of a guess that was flattened and then copied to a hierarchical field."""
    found = left_by(guess, root, field, present)
    return found | words([guess]) if root and identity(root) in present else found
