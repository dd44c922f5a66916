"""When a folder counts as receiving files, on a clock that the test moves."""

import os
from pathlib import Path
from unittest.mock import Mock

import pytest
from watchdog import events

from smarttag.service.arrivals import FEW_FILES, QUIET_SECONDS, STALL_SECONDS, Arrivals
from smarttag.service.events import Listener
from smarttag.service.mounts import Mount, MountTable
from smarttag_core.gallery.walk import Exclusions

TRIP = Path("/pictures/trip")


@pytest.fixture
def clock():
    return Mock(return_value=0.0)


@pytest.fixture
def arrivals(clock):
    return Arrivals(on_start=lambda: None, clock=clock)


@pytest.fixture
def is_held(arrivals, clock):
    def after(seconds, folder=TRIP):
        clock.return_value += seconds
        return arrivals.current().covers(folder)

    return after


def test_a_folder_is_held_until_it_is_quiet_and_no_other_is(arrivals, is_held):
    arrivals.file_came(TRIP / "a.jpg", is_open=False)
    assert not is_held(0, TRIP.parent) and not is_held(0, TRIP / "below")
    assert is_held(QUIET_SECONDS - 0.1)
    assert not is_held(0.2)


def test_an_open_file_holds_its_folder_but_not_for_ever(arrivals, is_held):
    arrivals.file_came(TRIP / "a.jpg", is_open=True)
    assert is_held(STALL_SECONDS - 1)
    assert not is_held(2)


def test_a_slow_import_is_given_longer(arrivals, is_held):
    for number in range(6):
        arrivals.file_came(TRIP / f"{number}.jpg", is_open=False)
        assert is_held(1)
    assert is_held(1.5)
    assert not is_held(1)


def test_a_recursive_copy_holds_the_folder_that_it_will_come_back_to(arrivals, is_held):
    arrivals.file_came(TRIP / "a.jpg", is_open=False)
    arrivals.folder_came(TRIP / "day")
    for number in range(FEW_FILES):
        arrivals.file_came(TRIP / f"day/{number}.jpg", is_open=False)
        assert is_held(0.1)
    assert not arrivals.is_small(TRIP)
    assert not is_held(QUIET_SECONDS)


@pytest.mark.parametrize(
    ("name", "holds"),
    [(".a.jpg.k3Xq1z", True), ("a.JPG.part", True), ("clip.mov", True), ("a.xmp", True), ("digikam4.db", False)],
)
def test_only_what_an_import_is_made_of_holds_a_folder(arrivals, is_held, tmp_path, name, holds):
    (tmp_path / name).write_bytes(b"half")
    Listener(tmp_path, Exclusions(()), arrivals, Mock(), Mock()).dispatch(
        events.FileModifiedEvent(str(tmp_path / name))
    )
    assert is_held(QUIET_SECONDS + 1, tmp_path) is holds


def test_a_file_opened_before_its_folder_was_watched_counts_as_open(arrivals, tmp_path):
    listener = Listener(tmp_path, Exclusions(()), arrivals, Mock(), Mock())
    whole, half = tmp_path / "whole.jpg", tmp_path / "half.jpg"
    whole.write_bytes(b"whole")
    with half.open("wb", buffering=0) as file:
        file.write(b"half")
        for photo in (whole, half):
            listener.dispatch(events.FileCreatedEvent(str(photo)))
    assert arrivals.is_open(half) and not arrivals.is_open(whole)


def test_restoring_a_copys_date_does_not_count_as_opening_it(arrivals, is_held, tmp_path):
    photo = tmp_path / "a.jpg"
    photo.write_bytes(b"whole")
    os.utime(photo, (1e9, 1e9))
    Listener(tmp_path, Exclusions(()), arrivals, Mock(), Mock()).dispatch(events.FileModifiedEvent(str(photo)))
    assert is_held(0, tmp_path)
    assert not is_held(QUIET_SECONDS + 0.1, tmp_path)


@pytest.mark.parametrize(
    ("kind", "is_silent"), [("nfs4", True), ("cifs", True), ("fuse.sshfs", True), ("fuseblk", False), ("ext4", False)]
)
def test_which_mounts_give_no_events(kind, is_silent):
    assert Mount(TRIP, kind).is_silent is is_silent


def test_finds_the_mount_that_holds_a_folder():
    assert MountTable().of_tree(Path("/proc/self"))[0] == Mount(Path("/proc"), "proc")
