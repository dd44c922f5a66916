"""`smarttag setup`, the unit, and the unit's verdict from systemd itself."""

import json
import os
import shutil
import subprocess

import pytest

from tests.conftest import SMARTTAG
from tests.service.files import sidecar_stamps

needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd's programs")


def unit_file(user):
    return user.home / ".config/systemd/user/smarttag.service"


def test_setup_twice_then_remove(user, library, tmp_path):
    archive = tmp_path / 'old "scans"'
    archive.mkdir()
    user.locations.config_file.parent.mkdir(parents=True)
    user.locations.config_file.write_text("# Mine.\nmin_confidence = 0.7\n")
    sidecars = sidecar_stamps(library)

    first = user.run("setup", "Pictures", archive).stdout
    assert f"{SMARTTAG} watch" in first and "Next, " in first
    config, unit = user.locations.config_file.read_text(), unit_file(user).read_text()
    assert config.startswith("# Mine.\nmin_confidence = 0.7\n")
    assert user.gallery().settings.folders == (library, archive)

    assert user.run("setup").stdout == first
    assert (user.locations.config_file.read_text(), unit_file(user).read_text()) == (config, unit)
    assert f"No longer watched: {archive}" in user.run("setup", library).stdout

    assert "Removed the service" in user.run("setup", "--remove").stdout
    assert list(user.home.rglob("smarttag.service")) == list(user.home.rglob("smarttag_*.py")) == []
    assert "was not installed" in user.run("setup", "--remove").stdout
    assert sidecar_stamps(library) == sidecars


def test_a_mistyped_folder_installs_nothing(user):
    refused = user.run("setup", "Picturs", check=False)
    assert refused.returncode == 1 and "Picturs" in refused.stderr
    assert not unit_file(user).exists() and not user.locations.config_file.exists()


@needs_systemd
@pytest.mark.parametrize("folder", ["bin", "my programs", "100% $HOME é", 'Sam\'s "own" \\ bin'])
def test_systemd_accepts_the_unit_and_finds_the_program(user, folder):
    program = user.home / folder / "smarttag"
    program.parent.mkdir()
    program.symlink_to(SMARTTAG)
    subprocess.run([program, "setup"], env=user.env, check=True, capture_output=True)

    def systemd(*command, **env):
        return subprocess.run(command, env=user.env | env, capture_output=True, text=True)

    verify = ("systemd-analyze", "--user", "verify", "--recursive-errors=no", unit_file(user))
    verdict = systemd(*verify)
    assert verdict.returncode == 0 and "smarttag" not in verdict.stderr, verdict.stderr
    assert systemd("systemctl", "--user", "is-enabled", "smarttag", SYSTEMD_OFFLINE="1").stdout == "enabled\n"
    if "/bin/sh" not in unit_file(user).read_text():
        program.unlink()
        assert systemd(*verify).returncode != 0


@pytest.fixture
def manager(user):
    """A stand-in for `systemctl` that notes its calls. It fails the verb that is written in `~/fails`."""
    fake = user.home / "fake/systemctl"
    fake.parent.mkdir()
    fake.write_text(
        '#!/bin/sh\necho "$*" >>~/calls\n! grep -qsx -- "$2" ~/fails || { echo "Job failed." >&2; exit 1; }\n'
    )
    fake.chmod(0o755)
    user.env["PATH"] = f"{fake.parent}:{os.environ['PATH']}"
    return lambda: (user.home / "calls").read_text().splitlines()


def test_starts_and_stops_the_service_through_a_manager(user, manager):
    assert "The service is running" in user.run("setup").stdout
    assert manager().index("--user daemon-reload") < manager().index("--user restart smarttag.service")
    findings = {finding["found"] for finding in json.loads(user.run("doctor", "--json", check=False).stdout)}
    assert "The service is installed and starts at login." in findings

    user.run("pause")
    assert "smarttag resume" in user.run("setup").stdout
    user.run("setup", "--remove")
    assert manager()[-2:] == ["--user stop smarttag.service", "--user daemon-reload"]


def test_says_so_when_the_service_does_not_start(user, manager):
    (user.home / "fails").write_text("restart\n")
    failed = user.run("setup", check=False)
    assert failed.returncode == 1 and "did not start: Job failed; see `journalctl" in failed.stderr


def test_leaves_a_daemon_in_a_terminal_running(user, manager, watch):
    daemon = watch(user.pictures).settle()
    assert f"running already (pid {daemon.process.pid})" in user.run("setup").stdout
    assert not [call for call in manager() if "restart" in call]
