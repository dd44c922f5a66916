"""A folder that has only had a dry run gets no guesses written until the user names it for a real one."""

from collections.abc import Iterable
from pathlib import Path

from smarttag_core.catalogue.paths import Within, within
from smarttag_core.gallery.walk import lies_openly_in
from smarttag_core.gallery.workspace import Workspace


def begin(space: Workspace, paths: Iterable[Path]) -> bool:
    """Note those of the paths that no real pass has covered. False if there are none."""
    tagged = _tagged_roots(space)
    untouched = [path for path in paths if not any(lies_openly_in(path, root) for root in tagged)]
    if untouched:
        with space.turn() as catalogue:
            catalogue.decisions.add_dry_runs(untouched)
    return bool(untouched)


def end(space: Workspace, tops: list[Path]) -> None:
    if over := [
        path for path in space.catalogue.decisions.dry_runs() if any(lies_openly_in(path, top) for top in tops)
    ]:
        with space.turn() as catalogue:
            catalogue.decisions.remove_dry_runs(over)


def writable(space: Workspace, named: Iterable[Path] = ()) -> Within:
    """All but the dry runs' photos. A part of one that was tagged for real, or is `named` now, counts too."""
    tried = space.catalogue.decisions.dry_runs()
    parts = [path for path in (*_tagged_roots(space), *named) if not tried.isdisjoint(path.parents)]
    is_tried, is_tagged = within(tried), within(parts)
    return lambda folder, name: not is_tried(folder, name) or is_tagged(folder, name)


def _tagged_roots(space: Workspace) -> set[Path]:
    return set(space.catalogue.decisions.roots()) - space.catalogue.decisions.dry_runs()
