"""What the daemon costs while idle, and whether that grows."""

import shutil
import time
from itertools import cycle, islice
from pathlib import Path

from benchmarks.service.card import Card
from tests.conftest import User
from tests.service.daemon import Daemon

IDLE_SECONDS = 60
IDLE_FOLDERS = 2000
ARRIVALS, ROUNDS = 10_000, 10
PATIENCE_SECONDS = 900


def measure_idle(data, scratch, scale):
    user = User(scratch / "home")
    user.configure(keep_warm_seconds=1)
    card = Card(data, user.pictures / "tagged", scale / 10)
    for number in range(IDLE_FOLDERS):
        (user.pictures / f"{number // 50}/{number}").mkdir(parents=True)
    with Daemon(user) as daemon:
        daemon.settle(seconds=PATIENCE_SECONDS).until(lambda: len(daemon.processes()) == 1, every=0.2)
        before = _cpu_seconds(daemon)
        time.sleep(IDLE_SECONDS)
        share = (_cpu_seconds(daemon) - before) / IDLE_SECONDS
        yield f"Idle CPU, watching {IDLE_FOLDERS:,} folders and {len(card)} photos", f"{share:.3%} of a core"
        yield "Idle memory, all processes", f"{_megabytes(daemon.processes()):.0f} MB"


def measure_growth(data, scratch, scale):
    """The engine stays loaded throughout, so that a leak in it or in a worker shows too."""
    user = User(scratch / "home")
    card = Card(data, user.pictures / "tagged", 0.1)
    originals, each = sorted(card.folder.glob("*.jpg")), round(ARRIVALS * scale / ROUNDS)
    with Daemon(user) as daemon:
        daemon.settle(seconds=PATIENCE_SECONDS)
        samples = []
        for round_number in range(ROUNDS):
            _come_and_go(daemon, user.pictures / f"round {round_number}", islice(cycle(originals), each))
            samples.append(_sample(daemon))
        for name in samples[0]:
            yield f"{name}, after each {each:,} arrivals and deletions", ", ".join(f"{at[name]:.0f}" for at in samples)
        user.configure(keep_warm_seconds=0)
        daemon.settle().until(lambda: len(daemon.processes()) == 1, every=0.2)
        yield "Idle memory afterwards, all processes", f"{_megabytes(daemon.processes()):.0f} MB"


def _come_and_go(daemon, folder, originals):
    with daemon.user.gallery() as gallery:
        before, arrived = gallery.status().photos, 0
        folder.mkdir()
        for arrived, original in enumerate(originals, start=1):
            (folder / f"{arrived}.jpg").write_bytes(original.read_bytes() + f"{folder.name} {arrived}".encode())
        daemon.until(lambda: gallery.status().photos == before + arrived, every=0.2)
        daemon.settle(seconds=PATIENCE_SECONDS)
        shutil.rmtree(folder)
        daemon.until(lambda: gallery.status().photos == before, every=0.2)
        daemon.settle(seconds=PATIENCE_SECONDS)


def _sample(daemon):
    supervisor, *others = daemon.processes()
    return {
        "Supervisor, MB": _megabytes([supervisor]),
        "Engine and workers, MB": _megabytes(others),
        "Open files and threads": sum(process.num_fds() + process.num_threads() for process in [supervisor, *others]),
        "Catalogue, MB": (daemon.user.locations.data / "catalogue.sqlite").stat().st_size / 1e6,
    }


def _megabytes(processes):
    return sum(process.memory_info().rss for process in processes) / 1e6


def _cpu_seconds(daemon):
    """From the scheduler, since the usual counters tick only every 10 ms."""
    threads = Path(f"/proc/{daemon.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
