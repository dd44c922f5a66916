"""Build a large library without describing it: small real files, and descriptors mixed from real ones.

    python -m benchmarks.big_library PHOTOS HOME 100000

Everything but describing is done by the product. A subject is a blend of two real photos and is shot about 25
times in one sitting. Half of the subjects have a tag, which a fifth of their photos carry.
"""

import argparse
import io
import os
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image

from smarttag_core import Gallery, Locations, Settings
from smarttag_core.catalogue.paths import everywhere
from smarttag_core.catalogue.pictures import News
from smarttag_core.catalogue.rows import Step
from smarttag_core.descriptor import Descriptor
from smarttag_core.gallery import passes
from smarttag_core.gallery.adopt import adopt_settings
from smarttag_core.gallery.correct import read_waiting
from smarttag_core.gallery.jobs.describing import describe
from smarttag_core.gallery.shift import Shift
from smarttag_core.methods import DESCRIBERS
from tests.photos import give_tags, view

SHOTS_PER_SUBJECT = 25
FOLDERS = 200
MAX_TAGS = 1000
REAL_PHOTOS = 600
_PLACEHOLDER = "1999:09:09 09:09:09"


def locations(home):
    return Locations(home / ".config/smarttag/config.toml", home / ".local/share/smarttag", Locations.of_user().cache)


def environment(home):
    folders = {"XDG_CONFIG_HOME": home / ".config", "XDG_DATA_HOME": home / ".local/share", "XDG_RUNTIME_DIR": home}
    return os.environ | {name: str(folder) for name, folder in folders.items()}


def real_descriptors(folder, home):
    """An array of photos, rows and numbers, from an even sample of the JPEGs below `folder`."""
    files = sorted(folder.rglob("*.jpg"))
    with Gallery(Settings(), locations(home)) as gallery:
        space = gallery.space
        DESCRIBERS[space.settings.describer].load().prepare(space.models)
        job = partial(describe, known=frozenset(), describer=space.settings.describer, models=space.models)
        sample = files[:: max(1, len(files) // REAL_PHOTOS)]
        done = dict(space.workers.run((file, partial(job, str(file))) for file in sample))
    return np.stack([Descriptor.from_bytes(done[file].descriptor).vectors for file in sample])


def build(home, count, real):
    """Fill `home`/Pictures and its catalogue, up to and including the written guesses."""
    _write_files(home / "Pictures", count)
    with Gallery(Settings(), locations(home)) as gallery:
        adopt_settings(gallery.space)
        passes.look_at(gallery.space, [home / "Pictures"])
        read_waiting(Shift(gallery.space))
        _store_descriptors(gallery.space, real)
        return gallery.tag(home / "Pictures")


def _write_files(pictures, count):
    template, subjects = _template(), count // SHOTS_PER_SUBJECT
    for number in range(count):
        subject, shot = divmod(number, SHOTS_PER_SUBJECT)
        photo = pictures / f"{subject * min(FOLDERS, subjects) // subjects:03}" / f"IMG_{number:06}.jpg"
        photo.parent.mkdir(parents=True, exist_ok=True)
        taken = datetime(2005, 1, 1) + timedelta(hours=41 * subject, seconds=97 * shot)
        photo.write_bytes(template.replace(_PLACEHOLDER.encode(), taken.strftime("%Y:%m:%d %H:%M:%S").encode()))
        if subject % 2 == 0 and shot % 5 == 0:
            give_tags(photo, f"Tag {subject // 2 % MAX_TAGS}")


def _template():
    exif, file = Image.Exif(), io.BytesIO()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = _PLACEHOLDER
    view("cat").resize((96, 64)).save(file, "JPEG", exif=exif)
    return file.getvalue()


def _store_descriptors(space, real):
    chance = np.random.default_rng(0)
    with space.turn() as catalogue:
        photos = catalogue.queue.all_within(everywhere)
        blends = chance.integers(len(real), size=(len(photos) // SHOTS_PER_SUBJECT + 1, 2))
        for number, photo in enumerate(photos):
            first, second = real[blends[number // SHOTS_PER_SUBJECT]]
            plus, minus = real[chance.integers(len(real), size=2)]
            vectors = first + 0.8 * second + 0.45 * (plus - minus)
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
            stored = Descriptor(vectors).to_bytes()
            picture = catalogue.pictures.add(number.to_bytes(16), space.settings.describer_identity, stored)
            catalogue.photos.link(photo.id, picture)
            catalogue.pictures.report(picture, News.ROUTINE)
            catalogue.queue.advance(photo.id, Step.GUESS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("photos", type=Path, help="a folder of real JPEGs")
    parser.add_argument("home", type=Path)
    parser.add_argument("count", type=int)
    arguments = parser.parse_args()
    home = arguments.home.resolve()
    print(build(home, arguments.count, real_descriptors(arguments.photos, home)))
