"""Starting, stopping, and what systemd hears."""

import os
import signal
import socket
import subprocess
import time
import uuid

import pytest

from tests.photos import keywords
from tests.service.daemon import PATIENCE_SECONDS, is_gone
from tests.service.files import distinct_copies


def hear(listener, start):
    """The notifications up to the first that starts like this."""
    heard = [listener.recv(4096).decode()]
    while not heard[-1].startswith(start):
        heard.append(listener.recv(4096).decode())
    return heard


@pytest.fixture(params=["file", "abstract"])
def systemd(request, tmp_path_factory):
    """A datagram socket, and its name as NOTIFY_SOCKET gives it."""
    name = str(tmp_path_factory.mktemp("s") / "notify") if request.param == "file" else f"@smarttag-{uuid.uuid4()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("\0" + name[1:] if request.param == "abstract" else name)
        listener.settimeout(PATIENCE_SECONDS)
        yield listener, name


def test_is_ready_before_a_backlog_pings_during_it_and_stops_cleanly(user, library, watch, cat, systemd):
    listener, name = systemd
    distinct_copies(cat(10), library / "backlog", 1000)
    daemon = watch(library, NOTIFY_SOCKET=name, WATCHDOG_USEC="600000")
    assert hear(listener, "READY=1") == ["READY=1"]
    hear(listener, "STATUS=Describing ")
    for _ in range(3):
        hear(listener, "WATCHDOG=1")

    processes = daemon.processes()
    daemon.process.terminate()
    hear(listener, "STOPPING=1")
    assert daemon.process.wait(PATIENCE_SECONDS) == 0
    assert len(processes) > 2
    wait_until_gone(processes)
    status = user.json("status")
    assert (status["daemon"]["running"], status["problems"]) == (False, [])
    assert status["queue"]["describe"] > 0


def wait_until_gone(processes):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not all(map(is_gone, processes)):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_stops_even_if_the_engine_hangs(library, watch):
    daemon = watch(library).settle()
    processes = daemon.processes()
    processes[1].suspend()
    assert daemon.stop() == 0
    wait_until_gone(processes)


def test_its_children_end_when_it_is_killed(library, watch, cat):
    distinct_copies(cat(10), library / "backlog", 1000)
    daemon = watch(library)
    daemon.until(daemon.workers)
    wait_until_gone(daemon.kill(children_too=False))


def test_starts_a_new_engine_when_it_loses_one(library, watch, cat):
    backlog = distinct_copies(cat(10), library / "backlog", 30)
    daemon = watch(library)
    daemon.until(daemon.workers)
    daemon.processes()[1].kill()
    daemon.until(lambda: all(map(keywords, backlog)) and not daemon.status.warnings)
    assert "engine process ended unexpectedly" in daemon.log


def test_a_second_daemon_is_refused_with_the_pid_of_the_first(user, watch):
    first = watch(user.pictures).settle()
    second = user.run("watch", user.pictures, check=False)
    assert (second.returncode, second.stderr) == (
        1,
        f"smarttag: a daemon is already running (pid {first.process.pid})\n",
    )
    assert user.json("status")["daemon"]["pid"] == first.process.pid

    first.kill()
    third = watch(user.pictures).settle()
    third.process.send_signal(signal.SIGINT)
    assert third.process.wait(PATIENCE_SECONDS) == 0


@pytest.mark.parametrize("name", ["Picturs", "Pictures/cat0.jpg"])
def test_refuses_what_is_no_folder(user, library, name):
    refused = user.run("watch", name, check=False)
    (line,) = refused.stderr.splitlines()
    assert refused.returncode == 1 and name in line


def test_says_what_to_do_without_a_model_and_keeps_running(user, library, watch, tmp_path):
    daemon = watch(library, XDG_CACHE_HOME=str(tmp_path / "empty"), HF_HUB_OFFLINE="1")
    (warning,) = daemon.until(lambda: daemon.status.warnings)
    assert "model_folder" in warning and warning in daemon.log
    assert daemon.stop() == 0


def test_log_lines_carry_a_priority_for_the_journal(user):
    missing = user.home / "line\nbreak"
    user.configure(folders=[str(missing)])
    reading, writing = os.pipe()
    stream = os.fstat(writing)
    env = user.env | {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}"}
    with open(reading) as journal, subprocess.Popen(user.command("watch"), env=env, stderr=writing) as daemon:
        os.close(writing)
        lines = sorted(journal.readline() for _ in range(2))
        daemon.terminate()
    assert lines == [
        f"<4>{user.home}/line\\nbreak is missing. Its photos are remembered until it is back.\n",
        f"<6>{user.home}/line\\nbreak is missing or empty\n",
    ]
