"""Installing and removing the plugins, with the real gsettings and a settings file of the test's own."""

import json
import platform
import shutil
import subprocess
from pathlib import Path

import pytest

from smarttag.desktop import install as plugins
from smarttag.desktop.column import COLUMN
from smarttag.desktop.links import link_photos
from tests.conftest import SMARTTAG
from tests.desktop.session import require

SOURCE = Path(__file__).parents[2] / "plugins"
LIST_VIEW = "org.gnome.nautilus.list-view"


@pytest.fixture(autouse=True)
def at_home(user, monkeypatch):
    user.env["GSETTINGS_BACKEND"] = "keyfile"
    for name, value in user.env.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def extensions(user):
    require("nautilus")
    return user.home / ".local/share/nautilus-python/extensions"


def gsettings(verb, *value):
    command = ["gsettings", verb, LIST_VIEW, "default-visible-columns", *value]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def faults():
    return [found for ok, found, _ in plugins.findings() if not ok and "Nautilus" in found]


def test_setup_installs_this_checkout_and_records_the_command(user, extensions):
    assert "Installed the Nautilus plugin." in user.run("setup", user.pictures).stdout
    for file in [SOURCE / "smarttag_nautilus.py", *SOURCE.glob("smarttag_plugin/*.py")]:
        assert (extensions / file.relative_to(SOURCE)).read_text() == file.read_text(), "run `uv sync`"
    record = json.loads((extensions / "smarttag_plugin/installation.json").read_text())
    assert Path(record["executable"]).samefile(SMARTTAG)
    assert COLUMN in gsettings("get")
    assert faults() == []

    assert "Removed the Nautilus plugin." in user.run("setup", "--remove").stdout
    assert not extensions.parent.exists()
    assert not list(user.home.rglob("emblem-*"))


def test_the_users_columns_and_other_extensions_stay(user, extensions):
    gsettings("set", "['name', 'owner', 'size']")
    extensions.mkdir(parents=True)
    (extensions / "other.py").touch()
    links = link_photos("Rex", [user.pictures / "a.jpg"])
    plugins.install(SMARTTAG)
    plugins.install(SMARTTAG)
    assert gsettings("get") == f"['name', '{COLUMN}', 'owner', 'size']"

    plugins.remove()
    assert gsettings("get") == "['name', 'owner', 'size']"
    assert list(extensions.iterdir()) == [extensions / "other.py"]
    assert not links.exists()
    assert plugins.remove() == []


def test_findings_name_what_is_wrong(user, extensions):
    assert faults() == ["The Nautilus plugin is not installed."]
    plugins.install(user.home / "moved")
    assert faults() == [f"The Nautilus plugin calls {user.home / 'moved'}, which is gone."]
    (extensions / "smarttag_plugin/menu.py").write_text("# An older release")
    assert faults() == ["The Nautilus plugin is not the one of this release."]
    plugins.install(SMARTTAG)
    gsettings("reset")
    assert faults() == ["The Tags column is off in Nautilus."]


@pytest.mark.parametrize(
    ("release", "advice"),
    [
        ({"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "Run `sudo apt install python3-nautilus`."),
        ({"ID": "fedora"}, "Run `sudo dnf install nautilus-python`."),
        ({"ID": "gentoo"}, "Install your distribution's package of nautilus-python."),
    ],
)
def test_a_missing_binding_is_named(user, monkeypatch, release, advice):
    programs = user.home / "usr/bin"
    programs.mkdir(parents=True)
    shutil.copy(shutil.which("true"), programs / "nautilus")
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)
    assert plugins.install(SMARTTAG)[-1] == f"The plugin needs Nautilus 43 or later with its Python binding. {advice}"


def test_without_a_file_manager_nothing_is_written(user, monkeypatch):
    monkeypatch.setenv("PATH", str(user.home))
    assert "no file-manager plugin is needed" in plugins.install(SMARTTAG)[0]
    assert not (user.home / ".local").exists()
