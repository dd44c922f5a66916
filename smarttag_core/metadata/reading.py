"""Reads a photo's time, place, camera and tags from the photo and its sidecars."""

from collections.abc import Sequence
from pathlib import Path

from smarttag_core.capture import Capture
from smarttag_core.metadata.bookkeeping import users_own
from smarttag_core.metadata.exiv2 import Blocks
from smarttag_core.metadata.keywords import identity, without
from smarttag_core.metadata.model import Reading, WriteOptions
from smarttag_core.metadata.namespaces import qualified
from smarttag_core.metadata.packet import Packet
from smarttag_core.metadata.photo_files import PhotoFiles
from smarttag_core.metadata.places import place
from smarttag_core.metadata.times import taken


def read(photo: Path, sidecars: Sequence[Path], options: WriteOptions) -> Reading:
    files = PhotoFiles(photo, sidecars, options)
    blocks, inside = files.photo.blocks, files.photo.packet
    beside = [sidecar.packet for sidecar in files.sidecars]
    keywords = files.keywords
    return Reading(
        Capture(taken(blocks, inside, beside), place(blocks, inside, beside), _camera(blocks, [inside, *beside])),
        tags=tuple(without(users_own(keywords.tags), {identity(files.root)}).values()),
        guesses=tuple(keywords.guesses.values()),
        rejected=tuple(keywords.rejected.values()),
        dismissed=tuple(keywords.dismissed.values()),
        stale=files.stale,
    )


def _camera(blocks: Blocks, packets: list[Packet]) -> str | None:
    names = [(blocks.text(b"Exif.Image.Make"), blocks.text(b"Exif.Image.Model"))]
    names += [(packet.text(qualified("tiff:Make")), packet.text(qualified("tiff:Model"))) for packet in packets]
    for make, model in filter(any, names):
        repeats_make = make and model.casefold().startswith(make.split()[0].casefold())
        return model if repeats_make else f"{make} {model}".strip()
    return None
