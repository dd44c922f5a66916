"""Which of a file's keyword fields to believe when they differ."""

from smarttag_core.metadata.fields import OUTSIDE_XMP, SUBJECT, Field, Fields
from smarttag_core.metadata.keywords import DIGIKAM_ROOT, Tags, identity, indexed, joined, without
from smarttag_core.metadata.traces import forms, words
from smarttag_core.tags import SEPARATOR, key, tidy

Spelled = dict[Field, Tags]


def spell(fields: Fields) -> Spelled:
    """Each field's entries as tags. A slash is text, not a level, where another field shows that it is."""
    plain = {field: _tags(entries) for field, entries in fields.items() if field.separator != "/"}
    whole = {name: tag for field in reversed(plain) if field.separator for name, tag in plain[field].items()}
    flat = {key(tag) for field in plain if not field.separator for tag in plain[field].values() if "/" in tag}
    return {
        field: plain[field]
        if field in plain
        else _tags([whole.get(identity(entry)) or _cut_at_slashes(entry, flat) for entry in entries])
        for field, entries in fields.items()
    }


def believed(fields: Spelled) -> Tags:
    """The first hierarchical field wins. The others may be stale, so count only where the flat one agrees."""
    filled = {field: tags for field, tags in fields.items() if tags}
    filled = {field: tags for field, tags in filled.items() if field not in OUTSIDE_XMP} or filled
    flat = next((tags for field, tags in filled.items() if not field.separator), {})
    found: Tags = {}
    for field, tags in filled.items():
        if field.separator:
            found = joined(found, _vouched_for(tags, _unexplained(flat, found))) if found else tags
    return joined(found, _unexplained(flat, found))


def with_additions(tags: Tags, added: Spelled) -> Tags:
    """Whichever field gained an entry, the user added it."""
    for field, new in added.items():
        tags = joined(tags, new if field.separator else _unexplained(new, tags))
    return tags


def _unexplained(flat: Tags, tags: Tags) -> Tags:
    """The flat keywords that are not merely levels of those tags."""
    return without(flat, words(tags.values()), tags) if flat and tags else flat


def _vouched_for(tags: Tags, flat: Tags) -> Tags:
    return {name: tag for name, tag in tags.items() if any(form in flat for form in forms(SUBJECT, tag))}


def _tags(entries: list[str]) -> Tags:
    return indexed(tidy(entry).removeprefix(DIGIKAM_ROOT) for entry in entries)


def _cut_at_slashes(entry: str, flat: set[str]) -> str:
    parts = entry.split("/")
    for start in range(len(parts) - 1 if flat else 0):
        if key(tail := "/".join(parts[start:])) in flat:
            return SEPARATOR.join([*parts[:start], tail])
    return tidy(SEPARATOR.join(parts)) or entry
