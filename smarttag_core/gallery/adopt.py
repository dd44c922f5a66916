"""Bringing the catalogue in line with settings that changed since it was last used."""

import json
from collections.abc import Callable

from smarttag_core import tags
from smarttag_core.catalogue.catalogue import Catalogue
from smarttag_core.catalogue.marks import Kind
from smarttag_core.catalogue.rows import Step
from smarttag_core.errors import SmarttagError
from smarttag_core.gallery import train
from smarttag_core.gallery.workspace import Workspace
from smarttag_core.methods import DESCRIBERS
from smarttag_core.settings import Settings

Remedy = Callable[[Catalogue], None]


def unadopted(space: Workspace) -> dict[str, tuple[str, Remedy]]:
    state = space.catalogue.state
    return {name: entry for name, entry in _consequences(space.settings).items() if state.get(name) != entry[0]}


def adopt_settings(space: Workspace) -> None:
    changes = unadopted(space)
    if "writing" in changes:
        check_guess_root(space)
    if "describer" in changes and space.catalogue.state.get("describer"):
        # The old descriptors are given up only once new ones can be made.
        DESCRIBERS[space.settings.describer].load().prepare(space.models)
    if changes:
        with space.turn() as catalogue:
            for name, (value, remedy) in unadopted(space).items():
                remedy(catalogue)
                catalogue.state.set(name, value)


def check_guess_root(space: Workspace) -> None:
    """Everything under the root counts as a guess, which `undo` would delete."""
    root = space.settings.guess_root
    if root and any(tags.levels(key)[0] == tags.key(root) for key in space.catalogue.marks.keys(Kind.TAG)):
        raise SmarttagError(f"guess_root: {root} is a tag of your own; choose another name")


def learn_again(catalogue: Catalogue) -> None:
    train.start_over(catalogue)
    catalogue.queue.restart_all(Step.GUESS)


def _consequences(settings: Settings) -> dict[str, tuple[str, Remedy]]:
    return {
        "describer": (settings.describer_identity, _describe_again),
        "recogniser": (settings.recogniser_identity, learn_again),
        "ignore_tags": (json.dumps(settings.ignore_tags), learn_again),
        "choosing": (json.dumps([settings.min_confidence, settings.suggest_only]), _guess_again),
        "writing": (json.dumps(settings.write_options), _read_again),
    }


def _describe_again(catalogue: Catalogue) -> None:
    catalogue.pictures.delete_all()
    train.start_over(catalogue)
    catalogue.queue.restart_all(Step.DESCRIBE)


def _guess_again(catalogue: Catalogue) -> None:
    catalogue.pictures.outdate_all()
    catalogue.queue.restart_all(Step.GUESS)


def _read_again(catalogue: Catalogue) -> None:
    catalogue.queue.restart_all(Step.READ)
