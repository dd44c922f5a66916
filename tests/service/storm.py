"""A large import that the daemon meets with lost events and kills, for the tests and the benchmark."""

import random
import shutil
import time
from collections import Counter
from xml.etree import ElementTree

from tests.service.daemon import Daemon

_STEPS_LEFT = {"read": 4, "describe": 3, "guess": 2, "write": 1}
_PATIENCE_SECONDS = 900


def weather(user, source, kills, seed):
    """Copy the files of `source` in, and let daemons finish with them. Counts the kills by the step they met."""
    chance, files = random.Random(seed), sorted(source.iterdir())
    photos = sum(file.suffix != ".xmp" for file in files)
    (user.pictures / "import").mkdir()
    daemon, met = Daemon(user, user.pictures), Counter()
    try:
        _copy_losing_events(daemon.settle(), files, user.pictures / "import")
        with user.gallery() as gallery:
            daemon.until(lambda: gallery.status().photos == photos)  # Before a restart could make up for the loss.
            left = _steps_left(gallery)
            for share in [1 - (number + chance.random()) / kills for number in range(kills)]:
                # One moment in each part of the work, and only once this daemon has done something.
                moment = max(min(share * photos * _STEPS_LEFT["read"], left - 1), 0)
                daemon.until(lambda moment=moment: _steps_left(gallery) <= moment, _PATIENCE_SECONDS)
                time.sleep(chance.uniform(0, 0.1))
                daemon.kill()
                met[next((step for step in _STEPS_LEFT if gallery.status().queue[step]), "idle")] += 1
                left, daemon = _steps_left(gallery), Daemon(user, user.pictures)
        daemon.settle(seconds=_PATIENCE_SECONDS)
    finally:
        daemon.kill()
    return met


def tag_cleanly(user, source):
    shutil.copytree(source, user.pictures / "import")
    user.run("tag", user.pictures)


def unprocessed(user):
    with user.gallery() as gallery:
        status = gallery.status()
    on_disk = sum(1 for _ in user.pictures.rglob("*.jpg"))
    return on_disk - status.photos + sum(status.queue.values()) + len(status.problems)


def harmed(user, source):
    """Sidecars that do not parse or have lost a keyword that they came with, and photos that changed."""
    return [file for file in (user.pictures / "import").iterdir() if not _is_whole(file, source / file.name)]


def _is_whole(file, original):
    if file.suffix != ".xmp":
        return file.suffix == ".tmp" or file.read_bytes() == original.read_bytes()
    try:
        return _keywords(file) >= (_keywords(original) if original.exists() else set())
    except ElementTree.ParseError:
        return False


def _keywords(file):
    return {item.text for item in ElementTree.parse(file).iterfind(".//{*}hierarchicalSubject//{*}li")}


def _copy_losing_events(daemon, files, folder):
    def copy(part):
        for file in part:
            shutil.copy2(file, folder)

    copy(files[: len(files) // 2])
    daemon.overflow_events(folder, meanwhile=lambda: copy(files[len(files) // 2 :]))


def _steps_left(gallery):
    queue = gallery.status().queue
    return sum(queue[step] * steps for step, steps in _STEPS_LEFT.items())
