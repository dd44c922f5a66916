"""The XMP namespaces that smarttag uses by name."""

import re

URIS = {
    "MicrosoftPhoto": "http://ns.microsoft.com/photo/1.0/",
    "Iptc4xmpCore": "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/",
    "acdsee": "http://ns.acdsee.com/iptc/1.0/",
    "darktable": "http://darktable.sf.net/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "digiKam": "http://www.digikam.org/ns/1.0/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "lr": "http://ns.adobe.com/lightroom/1.0/",
    "mediapro": "http://ns.iview-multimedia.com/mediapro/1.0/",
    "photoshop": "http://ns.adobe.com/photoshop/1.0/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "smarttag": "urn:smarttag:xmp/",
    "tiff": "http://ns.adobe.com/tiff/1.0/",
    "xml": "http://www.w3.org/XML/1998/namespace",
    "xmp": "http://ns.adobe.com/xap/1.0/",
}
PREFIXES = {uri: prefix for prefix, uri in URIS.items()}

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def qualified(name: str) -> str:
    """`dc:subject` as lxml spells it. `dc:` gives what all names of that namespace start with."""
    prefix, _, local = name.partition(":")
    return f"{{{URIS[prefix]}}}{local}"


def uri_of(name: str) -> str:
    return name[1:].partition("}")[0]


def standard(name: str) -> str:
    """Windows writes its namespace with and without the last slash."""
    return name.replace("microsoft.com/photo/1.0}", "microsoft.com/photo/1.0/}")
