"""Average the `dinov2` describer's early read-outs over colour photos, and store it in the package.

A new average changes every descriptor: raise the describer's version in methods.py with it.
"""

import argparse
from pathlib import Path

import numpy as np
from PIL import Image

from smarttag_core import Locations
from smarttag_core.describe.describer import Models
from smarttag_core.describe.dinov2 import NETWORK, USUAL_LOOK

PHOTOS_A_COLLECTION = 200


def colour_photos(collection):
    paths = sorted(collection.rglob("*.jpg"))
    photos = map(Image.open, paths[:: max(1, len(paths) // PHOTOS_A_COLLECTION)])
    return (photo for photo in photos if photo.mode == "RGB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds photos/, with a folder for each collection")
    collections = sorted((parser.parse_args().data / "photos").iterdir())
    models = Models(Locations.of_user().cache)
    NETWORK.prepare(models)
    runner = NETWORK.load(models)
    looks = [runner.run(photo)[:-1] for collection in collections for photo in colour_photos(collection)]
    np.save(USUAL_LOOK, np.mean(looks, axis=0))
    print(f"averaged {len(looks)} photos")


if __name__ == "__main__":
    main()
