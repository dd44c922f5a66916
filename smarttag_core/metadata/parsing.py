"""Parses XMP within limits, fetching and expanding nothing."""

from lxml import etree

from smarttag_core.metadata.faults import ContentError

MAX_XML_TAGS = 2_000_000
_HAS_DTD = "has a DTD or entities, which XMP does not allow"
_PADDING = b"\0 \t\r\n"


def parse(data: bytes) -> etree._Element:
    if not data.strip(_PADDING):
        raise ContentError("is empty")
    if data.count(b"<") + data.count(b"=") > MAX_XML_TAGS:
        raise ContentError(f"has more than the limit of {MAX_XML_TAGS:,} XML tags and attributes")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True, collect_ids=False)
    try:
        root = etree.fromstring(_unpadded(data), parser)
    except etree.XMLSyntaxError as error:
        raise ContentError(_HAS_DTD if b"<!DOCTYPE" in data else f"is not valid XML: {error.msg}") from error
    if root.getroottree().docinfo.doctype:
        raise ContentError(_HAS_DTD)
    return root


def _unpadded(data: bytes) -> bytes:
    """In UTF-16 and UTF-32 a zero byte is part of a character."""
    return data if b"\0" in data[:4] else data.strip(_PADDING)
