"""Pausing, the battery, and giving memory back."""

import os

import pytest

from smarttag.service import power
from smarttag.service.scanner import LARGE_BACKLOG
from tests.photos import keywords, sidecar
from tests.service.files import copy


def test_pause_holds_work_across_a_restart_until_resume(user, library, watch, cat):
    daemon = watch(library).settle()
    user.run("pause")
    daemon.settle("paused")
    new = copy(cat(10), library)
    daemon.until(lambda: user.json("status")["queue"]["read"] == 1, every=0.3)
    assert len(daemon.processes()) == 1
    assert daemon.stop() == 0

    daemon = watch(library).settle("paused")
    user.run("add", "Launch", library / "rocket0.jpg")
    assert keywords(library / "rocket0.jpg") == {"Launch"}
    assert not sidecar(new).exists()
    user.run("resume")
    daemon.until(lambda: keywords(new) == {"Rex"})


def test_gives_the_model_back_and_loads_it_again(user, library, watch, cat):
    user.configure(keep_warm_seconds=0)
    daemon = watch(library).settle()
    daemon.until(lambda: len(daemon.processes()) == 1)
    (supervisor,) = daemon.processes()
    assert supervisor.memory_info().rss < 100e6
    assert not [part.path for part in supervisor.memory_maps() if "numpy" in part.path or "onnx" in part.path]
    new = copy(cat(10), library)
    daemon.until(lambda: keywords(new) == {"Rex"})


def supply(folder, **attributes):
    folder.mkdir(parents=True, exist_ok=True)
    for name, value in attributes.items():
        (folder / name).write_text(f"{value}\n")


FAKE_SUPPLIES = """
from pathlib import Path
from smarttag.service import power, supervisor
power.SUPPLIES = Path.home() / "supplies"
supervisor._POWER_CHECK_SECONDS = 0.5
"""


@pytest.mark.parametrize("go_ahead", ["plug in", "setting"])
def test_a_large_backlog_waits_for_mains_but_a_dropped_photo_does_not(user, library, watch, cat, go_ahead):
    user.run("tag", library)
    supply(user.home / "supplies/BAT0", type="Battery", status="Discharging")
    first = copy(cat(10), library / "backlog")
    for number in range(LARGE_BACKLOG):
        os.link(first, first.with_name(f"{number}.jpg"))
    daemon = watch(library, prelude=FAKE_SUPPLIES).settle("waiting for mains power")
    new = copy(cat(11), library)
    daemon.until(lambda: keywords(new) == {"Rex"})
    daemon.settle("waiting for mains power")
    assert user.json("status")["queue"]["read"] == LARGE_BACKLOG + 1

    if go_ahead == "setting":
        user.configure(backlog_on_battery=True)
    else:
        supply(user.home / "supplies/AC", type="Mains", online=1)
    daemon.until(lambda: keywords(first) == {"Rex"})


@pytest.mark.parametrize(
    ("supplies", "expected"),
    [
        ([], False),
        ([{"type": "Battery", "status": "Discharging"}, {"type": "Mains", "online": 0}], True),
        ([{"type": "Battery", "status": "Discharging"}, {"type": "USB", "online": 1}], False),
        ([{"type": "Battery", "status": "Not charging"}], False),
        ([{"type": "Battery", "status": "Discharging", "scope": "Device"}], False),
    ],
)
def test_only_the_machines_own_battery_counts(tmp_path, monkeypatch, supplies, expected):
    monkeypatch.setattr(power, "SUPPLIES", tmp_path)
    for number, attributes in enumerate(supplies):
        supply(tmp_path / str(number), **attributes)
    assert power.is_on_battery() is expected
