"""Works out each keyword field's entries, deleting only what smarttag wrote or was asked to delete."""

from collections.abc import Collection

from smarttag_core.metadata import traces
from smarttag_core.metadata.bookkeeping import users_own
from smarttag_core.metadata.fields import ALL_FIELDS, Field, Fields, Filled, within_limits
from smarttag_core.metadata.keywords import Keywords, identity
from smarttag_core.metadata.resolving import Identities


def rewritten(
    fields: Fields, ours: Identities, keywords: Keywords, root: str, unwanted: Collection[str]
) -> tuple[Fields, Fields]:
    """The new entries, and those of them that are smarttag's."""
    guesses = [traces.rooted(guess, root) for guess in keywords.guesses.values()]
    everything = [*keywords.tags.values(), *guesses]
    # A hierarchical field hides the others from a viewer, so it carries even the bookkeeping.
    visible = [*users_own(keywords.tags).values(), *guesses]
    new: Fields = {}
    new_ours: Fields = {}
    for field in ALL_FIELDS:
        if field not in fields and not (field.filled is Filled.ALWAYS and everything):
            continue
        mine = ours.get(field, set())
        doomed = _doomed(field, mine, list(keywords.tags.values()), guesses, unwanted)
        kept = [entry for entry in fields.get(field, ()) if identity(entry) not in doomed]
        missing = _missing(field, kept, everything if field.separator else visible)
        new[field] = within_limits(kept + missing)
        new_ours[field] = [entry for entry in kept if identity(entry) in mine] + missing
    return new, new_ours


def _doomed(field: Field, ours: set[str], tags: list[str], guesses: list[str], unwanted: Collection[str]) -> set[str]:
    doomed = ours.union(*(traces.forms(field, tag) for tag in unwanted))
    if not doomed:
        return doomed
    if not field.separator:
        return doomed - traces.supported(field, tags + guesses)
    return doomed - set(map(identity, tags + guesses))


def _missing(field: Field, entries: list[str], tags: list[str]) -> list[str]:
    if field.filled is Filled.NEVER:
        return []
    present = set(map(identity, entries))
    missing = []
    for tag in tags:
        entry = field.entry(tag)
        if identity(entry) not in present and identity(tag) not in present:
            present.add(identity(entry))
            missing.append(entry)
    return missing
