"""Photos for tests: different views of the sample pictures that scikit-image ships."""

import random
from datetime import datetime
from functools import cache
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from PIL import ExifTags, Image, ImageEnhance

SUBJECTS = {
    "cat": "chelsea.png",
    "coffee": "coffee.png",
    "rocket": "rocket.jpg",
    "astronaut": "astronaut.png",
    "motorcycle": "motorcycle_left.png",
    "coins": "coins.png",
    "bricks": "brick.png",
    "stars": "hubble_deep_field.jpg",
}

_SIDECAR = """<x:xmpmeta xmlns:x="adobe:ns:meta/">
 <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
    xmlns:lr="http://ns.adobe.com/lightroom/1.0/">
   <dc:subject><rdf:Bag>{flat}</rdf:Bag></dc:subject>
   <lr:hierarchicalSubject><rdf:Bag>{nested}</rdf:Bag></lr:hierarchicalSubject>
  </rdf:Description>
 </rdf:RDF>
</x:xmpmeta>
"""


@cache
def _original(subject):
    return Image.open(files("skimage.data") / SUBJECTS[subject]).convert("RGB")


def view(subject, seed=0):
    """The subject cropped, turned and lit a little differently for each seed."""
    chance, image = random.Random(f"{subject}{seed}"), _original(subject)
    left, top, right, bottom = (chance.uniform(0.04, 0.14) * side for side in image.size * 2)
    image = image.rotate(chance.uniform(-4, 4)).crop((left, top, image.width - right, image.height - bottom))
    image.thumbnail((480, 480))
    return ImageEnhance.Brightness(image).enhance(chance.uniform(0.85, 1.15))


def make_photo(path, subject, seed=0, tags=(), taken: datetime | None = None):
    """Save a view in the format that the name asks for, with a sidecar if it has tags."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    exif = Image.Exif()
    if taken:
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = taken.strftime("%Y:%m:%d %H:%M:%S")
    view(subject, seed).save(path, **({"exif": exif} if taken else {}))
    if tags:
        give_tags(path, *tags)
    return path


def sidecar(photo):
    return Path(f"{photo}.xmp")


def give_tags(photo, *tags, file=None):
    """Write a new sidecar, as a viewer would."""
    flat, nested = (
        "".join(f"<rdf:li>{escape(name)}</rdf:li>" for name in names)
        for names in ([tag.split("|")[-1] for tag in tags], tags)
    )
    (file or sidecar(photo)).write_text(_SIDECAR.format(flat=flat, nested=nested), encoding="utf-8")


def keywords(photo, field="subject", file=None):
    """One keyword field of the photo's sidecar, read without smarttag. Empty if there is no sidecar."""
    file = file or sidecar(photo)
    if not file.exists():
        return set()
    return {item.text for item in ElementTree.parse(file).iterfind(f".//{{*}}{field}//{{*}}li")}
