"""The checks of `smarttag doctor`."""

import os
from collections.abc import Iterator
from pathlib import Path

from smarttag.cli.output import counted
from smarttag.desktop import install as plugins
from smarttag.service import program, unit, viewers
from smarttag.service.control import DaemonStatus, daemon_status
from smarttag.service.finding import Finding
from smarttag.service.mounts import MountTable
from smarttag.service.watches import inotify_limit
from smarttag_core.errors import SmarttagError
from smarttag_core.gallery.backlog import Backlog
from smarttag_core.gallery.gallery import Gallery
from smarttag_core.gallery.scan import looks_unplugged
from smarttag_core.gallery.walk import Exclusions
from smarttag_core.locations import Locations
from smarttag_core.settings import Settings

_SETUP = "Run `smarttag setup`."
_OUR_SHARE_OF_WATCHES = 0.5
"""The limit is for all of a user's programs together."""


def findings(locations: Locations) -> Iterator[Finding]:
    try:
        settings = Settings.load(locations.config_file)
        source = locations.config_file if locations.config_file.exists() else "the defaults"
        yield Finding("config", True, f"Using {source}.")
    except SmarttagError as error:
        settings = Settings.model_validate({})
        yield Finding("config", False, f"{error}.", "Correct the file. The checks below use the default settings.")
    with Gallery(settings, locations) as gallery:
        yield _model(gallery)
        yield from _catalogue(gallery)
    daemon = daemon_status(locations)
    yield from _folders(daemon.folders or list(settings.default_folders), Exclusions(settings.exclude))
    yield from _service(daemon)
    yield from (Finding("plugin", *finding) for finding in plugins.findings())
    yield from viewers.findings(settings)


def _model(gallery: Gallery) -> Finding:
    describer = gallery.settings.describer
    if Backlog(gallery).has_model():
        return Finding("model", True, f"The describer {describer} is ready.")
    fix = "Run `smarttag tag` while online, or set model_folder to a folder that holds the weights."
    return Finding("model", False, f"The model of the describer {describer} has not been fetched yet.", fix)


def _catalogue(gallery: Gallery) -> Iterator[Finding]:
    try:
        status = gallery.status()
    except (SmarttagError, OSError) as error:
        fix = f"Unless it says otherwise, check the space and permissions in {gallery.space.locations.data}."
        yield Finding("catalogue", False, f"{error}.", fix)
        return
    yield Finding("catalogue", True, f"{counted(status.photos, 'photo')} and {counted(status.tags, 'tag')}.")
    if unwritten := [problem for problem in status.problems if problem.pending]:
        found = f"The sidecars of {counted(len(unwritten), 'photo')} could not be written."
        yield Finding("write access", False, found, "`smarttag status` gives the cause for each.")


def _folders(roots: list[Path], exclusions: Exclusions) -> Iterator[Finding]:
    watches = 0
    for root in roots:
        yield _root(root)
        if root.is_dir():
            errors: list[OSError] = []
            folders = [Path(folder) for folder, _, _ in os.walk(root, onerror=errors.append)]
            closed = [Path(error.filename) for error in errors]
            yield from (_unreadable(each) for each in closed if each != root and not exclusions.cover_below(root, each))
            watches += len(folders)
            yield _write_access(root, [folder for folder in folders if not exclusions.cover_below(root, folder)])
    yield _watch_limit(watches)


def _unreadable(folder: Path) -> Finding:
    return Finding("folders", False, f"{folder} cannot be read.", "Give your user read access to it.")


def _root(root: Path) -> Finding:
    if not root.is_dir():
        fix = "Plug its drive in. If it is gone for good, `smarttag setup` the other folders and `smarttag forget` it."
        return Finding("folders", False, f"{root} is missing.", fix)
    if not os.access(root, os.R_OK | os.X_OK):
        return _unreadable(root)
    if looks_unplugged(root):
        return Finding("folders", False, f"{root} is empty.", "Mount its drive, or put photos in it.")
    is_remote = any(mount.is_silent for mount in MountTable().of_tree(root.resolve()))
    return Finding("folders", True, f"{root} is there{', on a network mount that is polled' * is_remote}.")


def _write_access(root: Path, folders: list[Path]) -> Finding:
    if locked := [folder for folder in folders if not os.access(folder, os.W_OK)]:
        others = f" and {counted(len(locked) - 1, 'other folder')}" if locked[1:] else ""
        fix = "Give your user write access, or add them to exclude, or set suggest_only = true."
        return Finding("write access", False, f"Sidecars cannot be written in {locked[0]}{others}.", fix)
    return Finding("write access", True, f"Sidecars can be written in {root}.")


def _watch_limit(needed: int) -> Finding:
    limit = inotify_limit()
    found = f"Watching takes {needed:,} of the {limit:,} inotify watches that a user may have."
    if needed <= limit * _OUR_SHARE_OF_WATCHES:
        return Finding("watch limit", True, found)
    setting = f"fs.inotify.max_user_watches={limit + 2 * needed}"
    fix = f"Run `echo {setting} | sudo tee /etc/sysctl.d/60-smarttag.conf && sudo sysctl --system`."
    return Finding("watch limit", False, found, fix)


def _service(daemon: DaemonStatus) -> Iterator[Finding]:
    has_manager = unit.has_manager()
    if has_manager:
        yield _unit()
    if not daemon.running:
        by_service = "Run `smarttag setup`. If it stops again, see `journalctl --user -u smarttag`."
        by_hand = "There is no systemd user manager here. Run `smarttag watch` when you log in."
        yield Finding("service", False, "The daemon is not running.", by_service if has_manager else by_hand)
    elif daemon.paused:
        yield Finding("service", False, "The daemon is paused.", "Run `smarttag resume`.")
    else:
        yield Finding("service", True, f"The daemon is running: {daemon.summary}.")
    for warning in daemon.warnings:
        yield Finding("service", False, warning, "The daemon carries on by itself once this is put right.")


def _unit() -> Finding:
    if not unit.unit_file().is_file():
        return Finding("service", False, "The service is not installed.", _SETUP)
    if not unit.starts(program.executable()):
        return Finding("service", False, f"The service does not start {program.executable()}.", _SETUP)
    if not unit.is_enabled():
        return Finding("service", False, "The service does not start at login.", _SETUP)
    return Finding("service", True, "The service is installed and starts at login.")
