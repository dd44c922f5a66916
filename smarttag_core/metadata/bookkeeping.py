"""Keywords that a program, not the user, gave a photo. They are kept but never learned."""

from smarttag_core.metadata.keywords import Tags
from smarttag_core.tags import SEPARATOR

# Exact letter case, since `Auto|Opel` is somebody's car.
_PROGRAM_ROOTS = {"darktable", "_Digikam_Internal_Tags_", "_Digikam_root_tag_"}
_TAGGER_ROOTS = {"auto", "st"}
_DARKTABLE_WORDS = {
    *("format", "exported", "changed", "printed", "local-copy", "style", "mode", "monochrome", "hdr"),
    *("jpg", "jpeg", "png", "tif", "tiff", "heic", "avif", "webp", "jxl", "dng", "raw"),
    *("cr2", "cr3", "crw", "nef", "nrw", "arw", "raf", "rw2", "orf", "pef", "srw"),
}
_UNNAMED_FACES = {
    people + SEPARATOR + state
    for people, *states in (
        ("people", "unknown", "unconfirmed", "ignored"),
        ("personen", "unbekannt", "unbestätigt", "ignoriert"),
        ("personnes", "inconnu", "non confirmé", "ignoré"),
        ("personas", "desconocido", "sin confirmar", "ignorado"),
    )
    for state in states
}


def users_own(tags: Tags) -> Tags:
    roots = {tag.partition(SEPARATOR)[0] for tag in tags.values() if SEPARATOR in tag}
    foreign_roots = _PROGRAM_ROOTS | (_TAGGER_ROOTS & roots)
    foreign_names = _UNNAMED_FACES | _DARKTABLE_WORDS if "darktable" in tags else _UNNAMED_FACES
    return {
        name: tag
        for name, tag in tags.items()
        if name not in foreign_names and tag.partition(SEPARATOR)[0] not in foreign_roots
    }
