"""How much slower Nautilus opens a large folder with the plugin: `python -m benchmarks.file_manager`.

Every photo has a sidecar with a tag or a guess. Thumbnails are off, since their cost would hide the plugin's.
Each run starts Nautilus anew, so loading Python counts too. Runs with and without the plugin alternate.
"""

import argparse
import shutil
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from PIL import ImageGrab

from tests.conftest import SMARTTAG, User
from tests.desktop.session import Session
from tests.photos import SUBJECTS, give_tags, make_photo

NAMES_ON_SCREEN = (315, 108, 480, 490)
ROWS_ON_SCREEN = (315, 108, 860, 490)
QUIET_SECONDS = 1.5


class Frame(NamedTuple):
    seconds: float
    cpu_seconds: float
    names: bytes
    rows: bytes


class Run(NamedTuple):
    seconds_until_listed: float
    cpu_seconds_until_listed: float
    seconds_until_screen_has_its_tags: float
    seconds_until_idle: float
    cpu_seconds_until_idle: float


def fill_library(user, count):
    originals = {subject: make_photo(user.home / f"{subject}.jpg", subject) for subject in SUBJECTS}
    for number in range(count):
        subject = list(SUBJECTS)[number % len(SUBJECTS)]
        photo = Path(shutil.copy(originals[subject], user.pictures / f"IMG_{number:05}.jpg"))
        if number < count // 2:
            give_tags(photo, subject)
    print(user.run("tag", user.pictures).stdout.strip())


def film(session, nautilus, start):
    """Frames until Nautilus has been idle, with no program of its own running, for a while."""
    frames, busy = [], start
    while time.monotonic() - busy < QUIET_SECONDS:
        screen = ImageGrab.grab(xdisplay=session.env["DISPLAY"])
        cpu = sum(nautilus.cpu_times()[:2])
        if not frames or cpu > frames[-1].cpu_seconds + 0.015 or nautilus.children():
            busy = time.monotonic()
        crops = (screen.crop(box).tobytes() for box in (NAMES_ON_SCREEN, ROWS_ON_SCREEN))
        frames.append(Frame(time.monotonic() - start, cpu, *crops))
        time.sleep(0.05)
    return frames, busy - start


def open_folder(session, folder):
    start = time.monotonic()
    nautilus = session.start("nautilus", folder)
    frames, idle = film(session, psutil.Process(nautilus.pid), start)
    session.end(nautilus)
    last = frames[-1]
    assert len(set(last.names)) > 10, "no name is drawn where the list should be"
    listed = next(frame for frame in frames if frame.names == last.names)
    complete = next(frame for frame in frames if frame.rows == last.rows)
    return Run(listed.seconds, listed.cpu_seconds, complete.seconds, idle, last.cpu_seconds)


def compare(session, folder, repeats):
    session.set("org.gnome.nautilus.preferences", "default-folder-viewer", "list-view")
    session.set("org.gnome.nautilus.preferences", "show-image-thumbnails", "never")
    plain, plugged = [], []
    for _ in range(repeats):
        session.plugins("remove()")
        plain.append(open_folder(session, folder))
        session.install(SMARTTAG)
        plugged.append(open_folder(session, folder))
    print(f"{f'median of {repeats}':<38}{'without':>8}{'with':>8}{'ratio':>8}")
    for field in Run._fields:
        before, after = (median(getattr(run, field) for run in runs) for runs in (plain, plugged))
        print(f"{field.replace('_', ' '):<38}{before:8.2f}{after:8.2f}{after / before:8.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=5000)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        user = User(Path(scratch, "home"))
        fill_library(user, arguments.photos)
        with Session(Path(scratch), user.env | {"GTK_A11Y": "none"}) as session:
            compare(session, user.pictures, arguments.repeats)


if __name__ == "__main__":
    main()
