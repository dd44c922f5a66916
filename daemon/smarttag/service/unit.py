"""The systemd user unit: installing it, removing it, and asking systemd about it."""

import os
import re
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

from platformdirs import user_config_path

from smarttag_core.errors import SmarttagError

NAME = "smarttag.service"
_SHIPPED_COMMAND = "ExecStart=smarttag watch\n"
_FOLDER_VARIABLES = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")
"""The service must find the same settings, catalogue and model as the commands typed in a shell."""
_REFUSED_IN_PROGRAMS = re.compile(rb"""["'\\\x00-\x1f\x7f]""")


def unit_file() -> Path:
    return user_config_path() / "systemd/user" / NAME


def install(executable: Path) -> None:
    """Write the unit, and enable it as `systemctl --user enable` would, which needs no systemd."""
    _wanted_link().parent.mkdir(parents=True, exist_ok=True)
    _wanted_link().unlink(missing_ok=True)
    unit_file().unlink(missing_ok=True)  # A masked unit is a link to /dev/null.
    unit_file().write_text(unit_text(executable), encoding="utf-8")
    _wanted_link().symlink_to(unit_file())


def remove() -> bool:
    """False if it was not installed."""
    was_installed, is_managed = unit_file().exists(), has_manager()
    if was_installed and is_managed:
        _systemctl("stop", NAME)
    _wanted_link().unlink(missing_ok=True)
    unit_file().unlink(missing_ok=True)
    if is_managed:
        _systemctl("daemon-reload")
    return was_installed


def start() -> None:
    """Or restart, since the program may have been upgraded. Returns once the daemon is ready."""
    for command in (["daemon-reload"], ["reset-failed", NAME], ["restart", NAME]):
        done = _systemctl(*command)
    if done.returncode:
        cause = done.stderr.partition("\n")[0].rstrip(".")
        raise SmarttagError(f"the service did not start: {cause}; see `journalctl --user -u smarttag`")


def has_manager() -> bool:
    return shutil.which("systemctl") is not None and _systemctl("show-environment").returncode == 0


def main_pid() -> int:
    """0 if the service is not running."""
    return int(_systemctl("show", "--property=MainPID", "--value", NAME).stdout.strip() or 0)


def is_enabled() -> bool:
    return _wanted_link().exists()


def starts(executable: Path) -> bool:
    return f"ExecStart={_command(executable)}\n" in unit_file().read_text("utf-8", "replace")


def unit_text(executable: Path) -> str:
    set_here = [name for name in _FOLDER_VARIABLES if os.environ.get(name)]
    lines = [f"Environment={_quoted(f'{name}={os.environ[name]}')}\n" for name in set_here]
    shipped = (files("smarttag_desktop") / "systemd" / NAME).read_text("utf-8")
    return shipped.replace(_SHIPPED_COMMAND, "".join([f"ExecStart={_command(executable)}\n", *lines]))


def _command(executable: Path) -> str:
    if _REFUSED_IN_PROGRAMS.search(bytes(executable)):  # systemd allows these in arguments only.
        return f""":/bin/sh -c 'exec "$0" watch' {_quoted(str(executable))}"""
    return f":{_quoted(str(executable))} watch"  # The colon keeps a $ from naming a variable.


def _quoted(text: str) -> str:
    """One word of a unit file."""
    escaped = (
        "".join(f"\\x{byte:02x}" for byte in os.fsencode(letter))
        if letter in '"\\' or not letter.isprintable()
        else letter
        for letter in text.replace("%", "%%")
    )
    return f'"{"".join(escaped)}"'


def _wanted_link() -> Path:
    return unit_file().parent / "default.target.wants" / NAME


def _systemctl(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["systemctl", "--user", *arguments], capture_output=True, text=True, errors="replace")
