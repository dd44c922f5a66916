"""Make the co-occurrence codebook from the public sample photos that scikit-image ships.

A new codebook changes every descriptor: raise the co-occurrence describers' versions in `methods.py`.
"""

import json

import numpy as np
from PIL import Image
from skimage import data
from sklearn.cluster import KMeans

from smarttag_core.describe.cooccurrence import CODEBOOK, cells

WORDS = 256
SAMPLES = "astronaut brick camera chelsea coffee coins grass gravel moon page rocket".split()  # noqa: SIM905


def crops(random):
    for name in SAMPLES:
        image = Image.fromarray(getattr(data, name)())
        for _ in range(60):
            turned = image.rotate(90 * random.integers(4), expand=True)
            side = random.integers(96, min(turned.size))
            left, top = (random.integers(extent - side) for extent in turned.size)
            yield turned.crop((left, top, left + side, top + side))


def main():
    vectors = np.vstack([cells(crop) for crop in crops(np.random.default_rng(0))])
    words = KMeans(WORDS, random_state=0).fit(vectors).cluster_centers_
    thousandths = sorted(np.rint(1000 * words).astype(int).tolist(), key=sum)
    CODEBOOK.write_text("[\n" + ",\n".join(map(json.dumps, thousandths)) + "\n]\n")


if __name__ == "__main__":
    main()
