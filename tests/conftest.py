"""A user with a home folder of their own, who runs the real command with the real model."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import tomlkit
from hypothesis import settings

from smarttag_core import Gallery, Locations
from tests.photos import make_photo

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SMARTTAG = Path(sys.executable).with_name("smarttag")
MODEL_CACHE = Locations.of_user().cache
SHARED = Path(__file__).parents[2] / "shared"


class User:
    def __init__(self, home):
        self.home = home
        self.pictures = home / "Pictures"
        self.pictures.mkdir(parents=True)
        (home / "run").mkdir(mode=0o700)
        self.locations = Locations(home / ".config/smarttag/config.toml", home / ".local/share/smarttag", MODEL_CACHE)
        # Without the session's bus and display, no test can reach the desktop of whoever runs it.
        desktop = ("DBUS_SESSION_BUS_ADDRESS", "DISPLAY", "WAYLAND_DISPLAY", "NOTIFY_SOCKET")
        self.env = {name: value for name, value in os.environ.items() if name not in desktop} | {
            "HOME": str(home),
            "XDG_CONFIG_HOME": str(home / ".config"),
            "XDG_DATA_HOME": str(home / ".local/share"),
            "XDG_STATE_HOME": str(home / ".local/state"),
            "XDG_RUNTIME_DIR": str(home / "run"),
            "XDG_CACHE_HOME": str(MODEL_CACHE.parent),
        }

    def command(self, *arguments):
        return [SMARTTAG, *map(str, arguments)]

    def run(self, *arguments, check=True, **env):
        done = subprocess.run(
            self.command(*arguments), env=self.env | env, cwd=self.home, capture_output=True, text=True, timeout=600
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert not check or done.returncode == 0, done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def configure(self, **values):
        self.locations.config_file.parent.mkdir(parents=True, exist_ok=True)
        self.locations.config_file.write_text(tomlkit.dumps(values))

    def gallery(self):
        return Gallery(locations=self.locations)


@pytest.fixture
def user(tmp_path):
    return User(tmp_path / "home")


@pytest.fixture
def library(user):
    """`cat0` and `cat1` are tagged `Pets|Rex`, `coffee0` and `coffee1` `Coffee`. The rest have no tags."""
    for subject, tag in (("cat", "Pets|Rex"), ("coffee", "Coffee")):
        for seed in range(4):
            make_photo(user.pictures / f"{subject}{seed}.jpg", subject, seed, [tag] if seed < 2 else [])
    for subject in ("rocket", "coins"):
        for seed in range(2):
            make_photo(user.pictures / f"{subject}{seed}.jpg", subject, seed)
    return user.pictures


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the sample data in ../shared")
    return SHARED
