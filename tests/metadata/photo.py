"""A small photo on disk, with smarttag on one side and stand-ins for other programs on the other."""

import json
import os
import subprocess
from xml.etree import ElementTree

import pyexiv2
from PIL import Image

from smarttag_core.metadata.model import Edit, WriteOptions
from smarttag_core.metadata.naming import sidecars_of
from smarttag_core.metadata.reading import read
from smarttag_core.metadata.undoing import undo
from smarttag_core.metadata.writing import write

RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
PROPERTIES = {
    "flat": "{http://purl.org/dc/elements/1.1/}subject",
    "lightroom": "{http://ns.adobe.com/lightroom/1.0/}hierarchicalSubject",
    "digikam": "{http://www.digikam.org/ns/1.0/}TagsList",
    "microsoft": "{http://ns.microsoft.com/photo/1.0/}LastKeywordXMP",
    "mediapro": "{http://ns.iview-multimedia.com/mediapro/1.0/}CatalogSets",
    "acdsee": "{http://ns.acdsee.com/iptc/1.0/}categories",
    "rating": "{http://ns.adobe.com/xap/1.0/}Rating",
    "city": "{http://ns.adobe.com/photoshop/1.0/}City",
    "owner": "{http://ns.adobe.com/photoshop/1.0/}SidecarForExtension",
    "history": "{http://darktable.sf.net/}history_end",
    "taken": "{http://ns.adobe.com/exif/1.0/}DateTimeOriginal",
    "latitude": "{http://ns.adobe.com/exif/1.0/}GPSLatitude",
    "longitude": "{http://ns.adobe.com/exif/1.0/}GPSLongitude",
}
THREE_FIELDS = ("flat", "lightroom", "digikam")
ElementTree.register_namespace("x", "adobe:ns:meta/")  # Exiv2 knows a sidecar by this prefix.
BLANK = f"""<x:xmpmeta xmlns:x="adobe:ns:meta/"> <rdf:RDF xmlns:rdf="{RDF[1:-1]}">
<rdf:Description rdf:about=""/> </rdf:RDF> </x:xmpmeta>"""


class Photo:
    def __init__(self, path, source=None, **options):
        self.path, self.options = path, WriteOptions(**options)
        self.long, self.short = path.with_name(path.name + ".xmp"), path.with_suffix(".xmp")
        if source:
            path.write_bytes(source.read_bytes())
        elif not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.radial_gradient("L").resize((48, 32)).convert("RGB").save(path)

    def configure(self, **options):
        self.options = self.options._replace(**options)

    @property
    def sidecars(self):
        names = [name for name in os.listdir(self.path.parent) if name.lower().endswith(".xmp")]
        return [self.path.with_name(name) for name in sidecars_of([self.path.name], names).get(self.path.name, [])]

    def read(self):
        return read(self.path, self.sidecars, self.options)

    def write(self, **edit):
        return write(self.path, self.sidecars, Edit(**{k: tuple(v) for k, v in edit.items()}), self.options)

    def guess(self, *tags):
        return self.write(guesses=tags)

    def undo(self, tags=None):
        return undo(self.path, self.sidecars, tags, self.options)

    def settle(self):
        """What the daemon does when it sees a change. Returns the reading, which that must not alter."""
        before = self.read()
        if before.stale:
            self.write()
        assert self.read() == before._replace(stale=False)
        return before

    def edit(self, file=None, **values):
        """Another program sets some properties, lists as arrays and the rest as attributes. None deletes."""
        file = file or self.long
        root = ElementTree.fromstring(file.read_bytes() if file.exists() else BLANK)
        description = root.find(f".//{RDF}Description")
        for name, value in ((PROPERTIES[name], value) for name, value in values.items()):
            description.attrib.pop(name, None)
            description[:] = [child for child in description if child.tag != name]
            if isinstance(value, list):
                array = ElementTree.SubElement(ElementTree.SubElement(description, name), RDF + "Bag")
                for text in value:
                    ElementTree.SubElement(array, RDF + "li").text = text
            elif value is not None:
                description.set(name, value)
        file.write_bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=False))

    def assign(self, *tags, file=None):
        """A viewer that knows hierarchies saves exactly these tags."""
        self.edit(file, **spelled(tags))

    def value(self, name, file=None):
        description = ElementTree.parse(file or self.long).find(f".//{RDF}Description")
        element = description.find(PROPERTIES[name])
        if element is None:
            return description.get(PROPERTIES[name])
        return [item.text for item in element.iter(RDF + "li")] if len(element) else element.text

    def fields(self, file=None):
        return {name: self.value(name, file) for name in THREE_FIELDS}

    def embed(self, xmp=None, iptc=None, exif=None, encoding="utf-8"):
        """Another program writes into the photo."""
        with pyexiv2.Image(str(self.path)) as image:
            for modify, prefix, values in (
                (image.modify_xmp, "Xmp.", xmp),
                (image.modify_iptc, "Iptc.Application2.", iptc),
                (image.modify_exif, "Exif.", exif),
            ):
                if values:
                    modify({prefix + name: value for name, value in values.items()}, encoding)

    def embed_tags(self, *tags):
        fields = spelled(tags)
        self.embed({"dc.subject": fields["flat"] or None, "lr.hierarchicalSubject": fields["lightroom"] or None})


def spelled(tags):
    return {
        "flat": list(dict.fromkeys(tag.split("|")[-1] for tag in tags)),
        "lightroom": list(tags),
        "digikam": [tag.replace("|", "/") for tag in tags],
    }


def snapshot(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


def exiftool(*files):
    """Every property of each file, by its name."""
    command = ["exiftool", "-json", "-n", "-struct", "-G1", "-a", "-u", "--System:all", "--Composite:all", *files]
    found = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return {os.path.basename(properties.pop("SourceFile")): properties for properties in found}
