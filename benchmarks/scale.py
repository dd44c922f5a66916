"""Time the commands on libraries of 1,000, 10,000 and 100,000 photos.

    python -m benchmarks.scale PHOTOS SCRATCH [--sizes 1000 10000]

PHOTOS is a folder of real JPEGs. The libraries are built once in SCRATCH and reused.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import faiss  # noqa: F401  Its threads can only be limited once it is loaded.
import psutil
from threadpoolctl import threadpool_limits

from benchmarks.big_library import build, environment, locations, real_descriptors
from smarttag_core import Gallery, Settings
from smarttag_core.gallery.backlog import Backlog
from tests.photos import SUBJECTS, give_tags, make_photo

SMARTTAG = Path(sys.executable).with_name("smarttag")
REPEATS = 5


def seconds(action, repeats=REPEATS):
    def once():
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(repeats))


def run(home, *arguments):
    subprocess.run([SMARTTAG, *arguments], env=environment(home), check=True, capture_output=True)


def bare_scan(folder):
    for entry in os.scandir(folder):
        entry.stat()
        if entry.is_dir():
            bare_scan(entry.path)


def watched(home, *arguments):
    """A command's seconds, and the peak resident megabytes of all its processes together."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([SMARTTAG, *arguments], env=environment(home), stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(part.memory_info().rss for part in [process, *process.children()]))
        time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - start, peak / 1e6


def fresh_copies(samples, folder):
    """Each differs from any earlier copy, so that it has to be described."""
    folder.mkdir()
    for sample in samples:
        (folder / sample.name).write_bytes(sample.read_bytes() + os.urandom(8))
    return [folder / sample.name for sample in samples]


def arrivals(home, samples):
    """Photos arrive one at a time, tagged and untagged, at a warm gallery on one thread, as in the daemon."""
    folder = home / "Pictures/arrivals"
    photos = fresh_copies(samples, folder)
    with threadpool_limits(1), Gallery(Settings(), locations(home)) as gallery:
        backlog, roots = Backlog(gallery), [home / "Pictures"]

        def arrive(photo, tags=()):
            if tags:
                give_tags(photo, *tags)
            return seconds(lambda: (backlog.scan_changes({photo: True}, {}), backlog.work(roots, True)), 1)

        half = len(photos) // 2
        merges = [arrive(photo, [f"New {number}"]) for number, photo in enumerate(photos[:half])]
        backlog.work(roots)
        guesses = [arrive(photo) for photo in photos[half:]]
        assert gallery.find("New 1", own=False), "no arrival was guessed, so no write was timed"
        shutil.rmtree(folder)
        gallery.tag(*roots)
    return {
        "guess and write one new photo": statistics.median(guesses),
        "merge one tagged photo": statistics.median(merges),
    }


def measure(home, samples):
    pictures = home / "Pictures"
    photo = pictures / "000/IMG_000001.jpg"
    run(home, "tag", pictures)
    figures = {
        "python -c 'import typer, sqlite3'": seconds(
            lambda: subprocess.run([sys.executable, "-c", "import typer, sqlite3"], check=True)
        ),
        "--help": seconds(lambda: run(home, "--help")),
        "status": seconds(lambda: run(home, "status")),
        "show": seconds(lambda: run(home, "show", photo)),
        "find": seconds(lambda: run(home, "find", "Tag 1")),
        "tags": seconds(lambda: run(home, "tags")),
        "bare scandir and stat": seconds(lambda: bare_scan(pictures)),
        "tag, nothing changed": seconds(lambda: run(home, "tag", pictures)),
        "similar": seconds(lambda: run(home, "similar", photo), 1),
        "audit": seconds(lambda: run(home, "audit"), 1),
        "evaluate": seconds(lambda: run(home, "evaluate"), 1),
        "accept one": seconds(lambda: run(home, "accept", "Tag 0", photo), 1),
    }
    run(home, "remove", "Tag 0", photo)
    figures["undo --tag"] = seconds(lambda: run(home, "undo", "--tag", "Tag 1"), 1)
    figures |= arrivals(home, samples)
    figures["retrain"], figures["retrain, peak MB"] = watched(home, "retrain")
    return figures | cold_arrivals(home, samples)


def cold_arrivals(home, samples):
    """One command with everything in memory at once: two workers with the network, and the recogniser."""
    folder = home / "Pictures/arrivals"
    fresh_copies(samples, folder)
    taken, peak = watched(home, "tag", folder)
    shutil.rmtree(folder)
    run(home, "tag", folder.parent)
    return {f"tag {len(samples)} new photos, cold": taken, "the same, peak MB": peak}


def catalogue_bytes(home):
    return sum(file.stat().st_size for file in locations(home).data.iterdir())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("photos", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000, 100_000])
    arguments = parser.parse_args()
    scratch = arguments.scratch.resolve()
    real = cache(lambda: real_descriptors(arguments.photos, scratch / "describing"))
    samples = [
        make_photo(scratch / "samples" / f"{subject}{seed}.jpg", subject, seed)
        for seed in (0, 1)
        for subject in SUBJECTS
    ]
    columns = {}
    for size in arguments.sizes:
        home = scratch / str(size)
        if not home.exists():
            build(home, size, real())
        columns[size] = measure(home, samples) | {"catalogue, KB a photo": catalogue_bytes(home) / size / 1000}
    print(f"{'seconds':36}" + "".join(f"{size:10,}" for size in columns))
    for name in columns[arguments.sizes[0]]:
        print(f"{name:36}" + "".join(f"{column[name]:10.3f}" for column in columns.values()))


if __name__ == "__main__":
    main()
