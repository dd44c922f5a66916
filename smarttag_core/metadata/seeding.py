"""Copies the photo's metadata into a sidecar that smarttag made, as viewers read it instead of the photo."""

import re

from smarttag_core.metadata.carrier import Carrier, other_properties
from smarttag_core.metadata.embedded import Embedded
from smarttag_core.metadata.namespaces import qualified
from smarttag_core.metadata.packet import BLANK, Packet, name_digest

_IPTC, _EXIF = b"Iptc.Application2.", b"Exif.Image."

# What digiKam takes from a sidecar alone: the kind of array, and where the value goes. XMP beats IPTC,
# which beats EXIF. The second target keeps an EXIF value that differs from the winner.
_MAPPED: dict[bytes, tuple[str | None, ...]] = {
    _IPTC + b"ObjectName": ("Alt", "dc:title"),
    _IPTC + b"Urgency": (None, "photoshop:Urgency"),
    _IPTC + b"Category": (None, "photoshop:Category"),
    _IPTC + b"SuppCategory": ("Bag", "photoshop:SupplementalCategories"),
    _IPTC + b"SubLocation": (None, "Iptc4xmpCore:Location"),
    _IPTC + b"SpecialInstructions": (None, "photoshop:Instructions"),
    _IPTC + b"Byline": ("Seq", "dc:creator"),
    _IPTC + b"BylineTitle": (None, "photoshop:AuthorsPosition"),
    _IPTC + b"City": (None, "photoshop:City"),
    _IPTC + b"ProvinceState": (None, "photoshop:State"),
    _IPTC + b"CountryCode": (None, "Iptc4xmpCore:CountryCode"),
    _IPTC + b"CountryName": (None, "photoshop:Country"),
    _IPTC + b"TransmissionReference": (None, "photoshop:TransmissionReference"),
    _IPTC + b"Headline": (None, "photoshop:Headline"),
    _IPTC + b"Credit": (None, "photoshop:Credit"),
    _IPTC + b"Source": (None, "photoshop:Source"),
    _IPTC + b"Copyright": ("Alt", "dc:rights"),
    _IPTC + b"Caption": ("Alt", "dc:description"),
    _IPTC + b"Writer": (None, "photoshop:CaptionWriter"),
    _EXIF + b"ImageDescription": ("Alt", "dc:description", "tiff:ImageDescription"),
    _EXIF + b"Copyright": ("Alt", "dc:rights", "tiff:Copyright"),
    _EXIF + b"Artist": ("Seq", "dc:creator"),
    b"Exif.Photo.UserComment": ("Alt", "exif:UserComment"),
    _EXIF + b"Rating": (None, "xmp:Rating"),  # This one for darktable.
}
# An export carries the edits that made it, and darktable would apply those in a sidecar a second time.
_EDITS_TO_APPLY = qualified("darktable:history_end")
_COMMENT_HEADER = re.compile(r'^charset="?\w+"?\s*|^binary comment$')


def refresh(sidecar: Carrier, photo: Embedded, seeds: dict[str, str], keep_lost: bool) -> dict[str, str]:
    """Follows each change in the photo since `seeds`, unless the sidecar's value was edited too."""
    source = _as_xmp(photo)
    offered = other_properties(source)
    for name in offered | sidecar.others:
        seed = seeds.get(name_digest(name))
        if offered.get(name) != seed == sidecar.others.get(name):
            if name in offered:
                sidecar.packet.copy(name, source)
                sidecar.others[name] = offered[name]
            elif not keep_lost:
                sidecar.packet.remove(name)
                del sidecar.others[name]
    return {name_digest(name): fingerprint for name, fingerprint in offered.items()}


def _as_xmp(photo: Embedded) -> Packet:
    mapped = {key: _values(photo, key) for key in _MAPPED if key in photo.blocks.exif or key in photo.blocks.iptc}
    if not any(mapped.values()) and _EDITS_TO_APPLY not in photo.packet:
        return photo.packet
    packet = Packet(photo.blocks.xmp or BLANK)
    if _EDITS_TO_APPLY in packet:
        packet.set_text(_EDITS_TO_APPLY, "0")
    for key, values in mapped.items():
        if values:
            _offer(packet, values, *_MAPPED[key])
    return packet


def _values(photo: Embedded, key: bytes) -> list[str]:
    return list(filter(None, (_COMMENT_HEADER.sub("", text) for text in photo.blocks.texts(key))))


def _offer(packet: Packet, values: list[str], array: str | None, *targets: str | None) -> None:
    for name in map(qualified, filter(None, targets)):
        if packet.text(name) == values[0]:
            return
        if not packet.text(name):
            if array:
                packet.set_items(name, values[:1] if array == "Alt" else values, array)
            else:
                packet.set_text(name, ", ".join(values))
            return
