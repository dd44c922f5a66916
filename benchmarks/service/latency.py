"""The time from the end of a copy to the sidecar, and from a signal to the exit."""

import shutil
import statistics
import time
from itertools import count, cycle

from PIL import Image, ImageOps

from benchmarks.service.card import Card
from tests.conftest import User
from tests.photos import give_tags, sidecar
from tests.service.daemon import Daemon

WARM_DROPS, COLD_DROPS = 9, 3


def measure(data, scratch, scale):
    user, card = User(scratch / "home"), Card(data, scratch / "card", scale)
    originals = sorted((data / "full-size").glob("*.jpg"))
    _teach(user.pictures / "examples", originals)
    drops = _drops(user.pictures / "inbox", originals)
    with Daemon(user, user.pictures) as daemon:
        daemon.settle()
        yield "Copy to sidecar, warm", _spread([_drop(daemon, drops) for _ in range(WARM_DROPS)])

        shutil.copytree(card.folder, user.pictures / "import")
        daemon.until(lambda: daemon.status.activity != "idle")
        during = []
        while not during or daemon.status.activity != "idle":
            during.append(_drop(daemon, drops))
            time.sleep(0.3)
        yield f"The same during a backlog of {len(card):,} photos", _spread(during)

        user.configure(keep_warm_seconds=0)
        yield "The same with the model unloaded", _spread([_cold_drop(daemon, drops) for _ in range(COLD_DROPS)])
        yield "SIGTERM to exit, during a backlog", _stop_amid_work(daemon, drops)


def _teach(folder, originals):
    folder.mkdir()
    for number, original in enumerate(originals):
        image = ImageOps.exif_transpose(Image.open(original)).convert("RGB")
        for side in (600, 700, 800):
            example = folder / f"{number}-{side}.jpg"
            ImageOps.contain(image, (side, side), Image.Resampling.BOX).save(example)
            give_tags(example, f"subject {number}")


def _drops(folder, originals):
    """Each step copies in a camera's JPEG that the daemon has not seen."""
    folder.mkdir()
    return (
        _written(folder / f"DSC_{number:04}.jpg", original.read_bytes() + bytes(number + 1))
        for number, original in zip(count(), cycle(originals))
    )


def _written(photo, content):
    photo.write_bytes(content)
    return photo


def _drop(daemon, drops):
    photo = next(drops)
    copied = time.monotonic()
    daemon.until(sidecar(photo).exists, every=0.01)
    return time.monotonic() - copied


def _cold_drop(daemon, drops):
    daemon.until(lambda: len(daemon.processes()) == 1, every=0.2)
    daemon.settle()
    return _drop(daemon, drops)


def _stop_amid_work(daemon, drops):
    for _ in range(400):  # The daemon reports once a second, so the work must last several.
        next(drops)
    daemon.until(lambda: daemon.status.activity.startswith("describing"))
    signalled = time.monotonic()
    status = daemon.stop()
    return f"{time.monotonic() - signalled:.2f} s, status {status}"


def _spread(seconds):
    return f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s of {len(seconds)}"
