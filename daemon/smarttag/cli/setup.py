import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from smarttag.cli.arguments import Folders, open_gallery
from smarttag.cli.output import say
from smarttag_core.errors import SmarttagError


def setup(
    folders: Folders = None,
    remove: Annotated[
        bool, typer.Option("--remove", help="Remove the service and the plugin. Photos and sidecars stay.")
    ] = False,
) -> None:
    """Run smarttag in the background from now on.

    Saves the folders, installs the file-manager plugin, and installs and starts a systemd user service.

    \b
    Examples:
      smarttag setup ~/Pictures /mnt/archive
      smarttag setup --remove
    """
    if remove and folders:
        raise SmarttagError("--remove takes no folder; to stop watching one, run `smarttag setup` with the others")
    if remove:
        _remove()
    else:
        _choose_folders(folders or [])
        _install()


def _choose_folders(named: list[Path]) -> None:
    from smarttag.service.saved_folders import save_folders
    from smarttag_core.gallery.backlog import Backlog

    with open_gallery() as gallery:
        settings, config_file = gallery.settings, gallery.space.locations.config_file
        typed = [Path(os.path.abspath(folder.expanduser())) for folder in named] or settings.required_folders
        folders = tuple(dict.fromkeys(typed))
        if folders != settings.folders:
            Backlog(gallery).watchable(folders)
            save_folders(config_file, folders)
    say(f"Folders: {', '.join(map(str, folders))} (saved in {config_file})")
    if dropped := [str(folder) for folder in settings.folders if folder not in folders]:
        say(f"No longer watched: {', '.join(dropped)}. To keep a folder, name it too.")


def _install() -> None:
    from smarttag.desktop import install as plugins
    from smarttag.service import program, unit

    unit.install(program.executable())
    say(f"Installed {unit.unit_file()}.")
    for line in plugins.install(program.executable()):
        say(line)
    say(_start(program.executable()))
    say("Next, tag a few photos in your viewer or with `smarttag add TAG PHOTO...`. `smarttag status` shows progress.")


def _start(executable: Path) -> str:
    from smarttag.service import unit
    from smarttag.service.control import daemon_status

    if not unit.has_manager():
        return f"There is no systemd user manager here. Run `{shlex.quote(str(executable))} watch` when you log in."
    if (daemon := daemon_status()).running and daemon.pid != unit.main_pid():
        return f"`smarttag watch` is running already (pid {daemon.pid}). The service takes over at the next login."
    unit.start()
    if daemon.paused:
        return "The service starts at each login, but is paused until `smarttag resume`."
    return "The service is running, and starts at each login."


def _remove() -> None:
    from smarttag.desktop import install as plugins
    from smarttag.service import unit

    say("Removed the service." if unit.remove() else "The service was not installed.")
    for line in plugins.remove():
        say(line)
    say("Photos, sidecars, settings and the catalogue are as they were. `smarttag undo` removes the guesses.")
