"""Tells the user's keywords from smarttag's in one file, by comparing each field with the record."""

from collections.abc import Callable, Iterable, Set
from itertools import chain
from typing import NamedTuple

from smarttag_core.metadata import traces
from smarttag_core.metadata.fields import ALL_FIELDS, OUTSIDE_XMP, SUBJECT, Field, Fields
from smarttag_core.metadata.keywords import NO_KEYWORDS, Keywords, Tags, identity, indexed, joined, without
from smarttag_core.metadata.model import WriteOptions
from smarttag_core.metadata.precedence import Spelled, believed, spell, with_additions
from smarttag_core.metadata.record import NO_RECORD, Record
from smarttag_core.tags import key, last_level, most_specific

Guess = tuple[str, str]
"""A tag and the root that it was written under."""
Identities = dict[Field, set[str]]


class Finding(NamedTuple):
    keywords: Keywords
    """Not yet settled: a confirmed guess is both a tag and a guess."""
    ours: Identities
    """The entries that smarttag may delete."""
    doubtful: bool
    """Some entry could be a former guess or the user's. It is neither learned nor deleted."""
    lookalikes: Tags
    """The other file's guesses, present or former, whose name is a keyword here with no sign of a guess root."""


def resolve(fields: Fields, record: Record | None, root: str, elsewhere: Record = NO_RECORD) -> Finding:
    """`elsewhere` is the record in the photo's other file, from which a viewer may have copied guesses."""
    if not fields and record is None:
        return Finding(NO_KEYWORDS, {}, False, {})
    before, now = record or NO_RECORD, spell(fields)
    was = {field: indexed(before.written.get(field.name, ())) for field in ALL_FIELDS if field.name in before.written}
    new = {field: without(tags, was.get(field, ())) for field, tags in now.items()}
    marked = _marked(now, {root, WriteOptions().guess_root, *before.roots, *elsewhere.roots} - {""})
    live = [(guess, root) for guess in before.keywords.guesses.values() for root in before.roots[-1:]]
    sure = _traces(traces.left_by, now, [*live, *marked])
    doubt = _traces(traces.maybe_left_by, now, [*_ever_guessed(before), *_ever_guessed(elsewhere), *marked])
    doubt = {field: found - _known_to_be_own(elsewhere) for field, found in doubt.items()}
    own = {field: without(tags, sure[field], doubt[field]) for field, tags in new.items()}

    keywords = _compared(record, was, now, own) if record else NO_KEYWORDS._replace(tags=believed(own))
    ours = {
        field: (sure[field] & new[field].keys()) | (indexed(before.ours.get(field.name, ())).keys() & tags)
        for field, tags in now.items()
    }
    unrecorded = _unrecorded(marked, before)
    adopted = keywords.adopted | without(unrecorded, elsewhere.keywords.guesses, elsewhere.keywords.withdrawn)
    return Finding(
        keywords._replace(guesses=joined(keywords.guesses, unrecorded), adopted=adopted),
        ours,
        any(doubt[field] & (new[field].keys() - keywords.tags.keys()) for field in now),
        {} if record else _lookalikes(now, keywords.tags, elsewhere),
    )


def without_leftovers(record: Record) -> Record:
    """For a viewer's copy of a sidecar's record.

    A tag that was removed inside the photo lingers in the sidecar's fields. In the photo, it has been given again.
    """
    guesses = [traces.rooted(guess, root) for guess in record.keywords.guesses.values() for root in record.roots[-1:]]
    shown = [*record.keywords.tags.values(), *guesses]
    explained = {field.name: traces.supported(field, shown) for field in ALL_FIELDS}
    written = {
        name: [entry for entry in entries if identity(entry) in explained.get(name, ())]
        for name, entries in record.written.items()
    }
    return record._replace(written=written)


def _compared(record: Record, was: Spelled, now: Spelled, added: Spelled) -> Keywords:
    """What the record says, with every change that any one field has seen since."""
    keywords = record.keywords
    # The record in a photo may be a viewer's copy of a sidecar's, which never saw IPTC or EXIF.
    added = {field: tags for field, tags in added.items() if field in was or field not in OUTSIDE_XMP}
    # A whole list that disappears while dc:subject stays was dropped by a tool, not emptied by the user.
    edited = {field: old for field, old in was.items() if field in now or field is SUBJECT}
    removed = _lost(keywords.tags, "", edited, now)
    # One of a single entry may have been emptied. That doubt can cost a guess, but not a tag.
    edited |= {field: old for field, old in was.items() if len(old) == 1}
    vanished = _lost(keywords.guesses, "".join(record.roots[-1:]), edited, now)
    tags = with_additions(without(keywords.tags, removed), added)
    return keywords._replace(tags=_respelled(tags, was, now), dismissed=keywords.dismissed | vanished)


def _lost(tags: Tags, root: str, was: Spelled, now: Spelled) -> Tags:
    lost: Tags = {}
    for field, old in was.items():
        present = now.get(field, {})
        if not old.keys() <= present.keys():
            lost |= {n: tag for n, tag in tags.items() if _left(traces.rooted(tag, root), field, old, present)}
    return lost


def _left(tag: str, field: Field, old: Tags, present: Tags) -> bool:
    forms = traces.forms(field, tag)
    cut_at_comma = any(form in present and form not in old for form in traces.forms(field, tag.split(",")[0]))
    return any(form in old for form in forms) and not any(form in present for form in forms) and not cut_at_comma


def _respelled(tags: Tags, was: Spelled, now: Spelled) -> Tags:
    """Follows a change of letter case made in a viewer."""
    return tags | {
        name: tag
        for field, old in was.items()
        for name, tag in now.get(field, {}).items()
        if name in tags and old.get(name, tag) != tag and key(tag) == key(old[name]) == key(tags[name])
    }


def _marked(now: Spelled, roots: Iterable[str]) -> list[Guess]:
    """The entries under a guess root. They are guesses even where the record was lost."""
    tags = {name: tag for field in reversed(now) for name, tag in now[field].items() if "|" in name}
    return [(guess, root) for root in sorted(roots) for tag in tags.values() if (guess := traces.below(tag, root))]


def _unrecorded(marked: list[Guess], record: Record) -> Tags:
    known = [guess for guess, _ in _ever_guessed(record)]
    explained = traces.supported(ALL_FIELDS[0], [*known, *(guess.split(",")[0] for guess in known)])
    return without(indexed(most_specific(guess for guess, _ in marked)), explained)


def _ever_guessed(record: Record) -> list[Guess]:
    guesses = record.keywords.guesses | record.keywords.withdrawn
    return [(guess, root) for guess in guesses.values() for root in record.roots]


def _lookalikes(now: Spelled, own: Tags, elsewhere: Record) -> Tags:
    guesses = elsewhere.keywords.guesses | elsewhere.keywords.withdrawn
    if not guesses or not traces.words(chain(*now.values())).isdisjoint(map(identity, elsewhere.roots)):
        return {}
    unexplained = without(believed(now), own)
    return {name: guess for name, guess in guesses.items() if identity(last_level(guess)) in unexplained}


def _known_to_be_own(record: Record) -> set[str]:
    return {name for seen in record.embedded.values() for name in indexed(seen.get("tags", ()))}


def _traces(left_by: Callable[[str, str, Field, Set[str]], set[str]], now: Spelled, guesses: list[Guess]) -> Identities:
    return {
        field: {name for guess in set(guesses) for name in left_by(*guess, field, tags.keys())}
        for field, tags in now.items()
    }
