"""Whether digiKam and darktable are set to show what smarttag writes."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_config_path

from smarttag.service.finding import Finding
from smarttag_core.settings import Settings


class _Switch(NamedTuple):
    key: str
    """Off unless the file says otherwise."""
    if_on: str
    if_off: str
    fix: str


_DIGIKAM = (
    _Switch(
        "Use XMP Sidecar For Reading",
        "reads sidecars",
        "does not read sidecars, so it shows no guesses",
        'Tick "Read from sidecar files" in Settings > Configure digiKam > Metadata > Sidecars.',
    ),
    _Switch(
        "Rescan File If Modified",
        "reads changed files again",
        "does not read changed files again, so it misses new guesses",
        'Tick "Rescan file when files are modified" in Settings > Configure digiKam > Metadata > Behavior.',
    ),
    _Switch(
        "Save Tags",
        "saves tags to files",
        "keeps tags in its database only, so smarttag cannot learn them",
        'Tick "Image tags" in Settings > Configure digiKam > Metadata > Behavior.',
    ),
)
_DARKTABLE = _Switch(
    "run_crawler_on_start",
    "looks for changed sidecars",
    "does not look for changed sidecars, so it misses guesses and may overwrite them",
    'Tick "look for updated XMP files on startup" in preferences > storage.',
)


def findings(settings: Settings) -> Iterator[Finding]:
    for values in _configs("org.kde.digikam", "digikamrc"):
        yield from (_finding("digiKam", switch, values) for switch in _DIGIKAM)
    for values in _configs("org.darktable.Darktable", "darktable/darktablerc"):
        yield _finding("darktable", _DARKTABLE, values)
        if values.get("write_sidecar_files") in ("never", "false"):
            found = "darktable writes no sidecars, so smarttag cannot learn its tags."
            yield Finding("darktable", False, found, "Turn on the writing of XMP files in preferences > storage.")
        if settings.short_sidecar_name:
            found = "darktable reads IMG.xmp only when it first imports a photo."
            yield Finding("darktable", False, found, "Take short_sidecar_name out of the config file.")


def _finding(viewer: str, switch: _Switch, values: dict[str, str]) -> Finding:
    if values.get(switch.key) == "true":
        return Finding(viewer, True, f"{viewer} {switch.if_on}.")
    return Finding(viewer, False, f"{viewer} {switch.if_off}.", switch.fix)


def _configs(flatpak: str, name: str) -> Iterator[dict[str, str]]:
    """Both programs write `key=value` lines, and none of the keys asked for occurs twice."""
    for folder in (user_config_path(), Path.home() / ".var/app" / flatpak / "config"):
        if (folder / name).is_file():
            pairs = (line.partition("=") for line in (folder / name).read_text("utf-8", "replace").splitlines())
            yield {key.strip(): value.strip().lower() for key, _, value in pairs}
