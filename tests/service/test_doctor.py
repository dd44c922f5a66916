"""`smarttag doctor`."""

import json
import os

from smarttag.service import checkup


def complaints(user, **env):
    """What needs fixing, by check. The plugin's findings depend on the machine's file managers."""
    done = user.run("doctor", "--json", check=False, **env)
    bad = [finding for finding in json.loads(done.stdout) if not finding["ok"]]
    assert done.returncode == bool(bad)
    assert all(finding["fix"] for finding in bad)
    found = {}
    for finding in bad:
        found.setdefault(finding["check"], []).append(f"{finding['found']} {finding['fix']}")
    found.pop("plugin", None)
    return found


def test_finds_nothing_wrong_with_a_running_daemon_unless_it_is_paused(user, library, watch):
    watch(library).settle()
    assert complaints(user) == {}
    checks = {line[5:17].strip() for line in user.run("doctor", check=False).stdout.splitlines()}
    assert checks >= {"config", "model", "catalogue", "folders", "write access", "watch limit", "service", "plugin"}
    user.run("pause")
    assert complaints(user) == {"service": ["The daemon is paused. Run `smarttag resume`."]}


def test_names_a_missing_model_folder_and_daemon(user, library, tmp_path):
    user.configure(folders=[str(library), "/nowhere/photos"])
    found = complaints(user, XDG_CACHE_HOME=str(tmp_path / "empty"), HF_HUB_OFFLINE="1")
    assert found.keys() == {"model", "folders", "service"}
    assert "/nowhere/photos is missing" in found["folders"][0]
    assert "smarttag watch" in found["service"][0]


def test_carries_on_past_a_broken_config(user, library):
    user.configure(workers=0)
    found = complaints(user)
    assert "workers" in found["config"][0] and "service" in found


def test_reads_the_sidecar_settings_of_digikam_and_darktable(user, library):
    digikam = user.home / ".config/digikamrc"
    darktable = user.home / ".var/app/org.darktable.Darktable/config/darktable/darktablerc"
    for file in (digikam, darktable):
        file.parent.mkdir(parents=True, exist_ok=True)
    digikam.write_text("[Metadata Settings]\nSave Tags=true\nUse XMP Sidecar For Reading=false\n")
    darktable.write_text("run_crawler_on_start=FALSE\nwrite_sidecar_files=never\n")
    found = complaints(user)
    assert (len(found["digiKam"]), len(found["darktable"])) == (2, 2)

    digikam.write_text("Save Tags=true\nUse XMP Sidecar For Reading=true\nRescan File If Modified=true\n")
    darktable.write_text("run_crawler_on_start=TRUE\nwrite_sidecar_files=on import\n")
    assert complaints(user).keys().isdisjoint({"digiKam", "darktable"})


def test_names_a_read_only_folder_and_the_sysctl(user, library, monkeypatch):
    """In this process, because permissions do not stop root and the limit is the whole machine's."""
    (locked := library / "locked").mkdir()
    for name, value in user.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: (path, mode) != (locked, os.W_OK) and access(path, mode))
    monkeypatch.setattr(checkup, "inotify_limit", lambda: 3)
    bad = {finding.check: finding for finding in checkup.findings(user.locations) if not finding.ok}
    assert str(locked) in bad["write access"].found
    assert "fs.inotify.max_user_watches=7" in bad["watch limit"].fix
