"""An XMP document as properties that can be edited one by one, leaving all else as it was."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import lru_cache
from hashlib import blake2b
from operator import itemgetter

from lxml import etree
from lxml.etree import _Element as Element

from smarttag_core.metadata.faults import ContentError
from smarttag_core.metadata.namespaces import PREFIXES, URIS, qualified, standard, uri_of
from smarttag_core.metadata.parsing import parse

_RDF, _XML = qualified("rdf:"), qualified("xml:")
_ITEM, _DESCRIPTION, _ABOUT = _RDF + "li", _RDF + "Description", _RDF + "about"
_ARRAYS = (_RDF + "Bag", _RDF + "Seq", _RDF + "Alt")
_SYNTAX = (_ABOUT, _RDF + "parseType")

BLANK = f"""<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="smarttag">
 <rdf:RDF xmlns:rdf="{URIS["rdf"]}">
  <rdf:Description rdf:about="" {" ".join(f'xmlns:{p}="{URIS[p]}"' for p in ("dc", "digiKam", "lr"))}>
  </rdf:Description>
 </rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>""".encode()


class Packet:
    """A property is an element or an attribute of any description, and real files repeat some."""

    def __init__(self, data: bytes = BLANK) -> None:
        self._root = parse(data)
        rdf = next(self._root.iter(_RDF + "RDF"), None)
        if rdf is None:
            raise ContentError("is not XMP: it has no rdf:RDF element")
        self._rdf = rdf
        self._elements: dict[str, list[Element]] = {}
        self._attributes: dict[str, list[tuple[Element, str, str]]] = {}
        for description in rdf.iterchildren(etree.Element):
            for name, value in description.items():
                if name.startswith("{") and not name.startswith((_RDF, _XML)):
                    self._attributes.setdefault(standard(name), []).append((description, name, value))
            for element in description.iterchildren(etree.Element):
                self._elements.setdefault(standard(str(element.tag)), []).append(element)

    def __contains__(self, name: str) -> bool:
        return name in self._elements or name in self._attributes

    def __iter__(self) -> Iterator[str]:
        return iter(self._attributes | self._elements)

    def __bytes__(self) -> bytes:
        return etree.tostring(self._root.getroottree(), encoding="utf-8") + b"\n"

    def items(self, name: str) -> list[str]:
        """The texts of an array. A simple value counts as an array of one."""
        found = [value for _, _, value in self._attributes.get(name, ())]
        for element in self._elements.get(name, ()):
            found += map(_text, list(element.iter(_ITEM)) or [element])
        return [text for text in found if text.strip()]

    def text(self, name: str) -> str:
        return next(iter(self.items(name)), "").strip() if name in self else ""

    def fingerprint(self, name: str) -> str:
        """The same for all the ways in which RDF can spell one value."""
        parts = [("", value.strip()) for _, _, value in self._attributes.get(name, ())]
        for element in self._elements.get(name, ()):
            parts += _leaves(element)
        return digest(repr(sorted(filter(itemgetter(1), parts), key=itemgetter(0))))

    def set_text(self, name: str, text: str) -> None:
        self._emptied(name).text = text

    def set_items(self, name: str, texts: Sequence[str], kind: str = "Bag") -> None:
        """Items that stay keep their qualifiers, and an array keeps its kind."""
        elements = self._elements.get(name, ())
        kept = {_text(item): item for element in elements for item in element.iter(_ITEM) if _is_rich(item)}
        tag = next((str(old.tag) for element in elements for old in element.iter(*_ARRAYS)), _RDF + kind)
        element = self._emptied(name)
        array = etree.SubElement(element, tag)
        for text in texts:
            if text in kept:
                array.append(kept.pop(text))
            else:
                language = {_XML + "lang": "x-default"} if kind == "Alt" else None
                etree.SubElement(array, _ITEM, language).text = text
        etree.indent(element, " ", level=3)

    def copy(self, name: str, source: "Packet") -> None:
        """Makes the property what it is in `source`, absent if it is absent there."""
        self.remove(name)
        for element in source._elements.get(name, ()):
            self._append(name, deepcopy(element))
        for description, spelled, value in source._attributes.get(name, ()):
            prefix = next(prefix for prefix, uri in description.nsmap.items() if uri == uri_of(spelled))
            self._append(name, etree.Element(spelled, nsmap={prefix: uri_of(spelled)})).text = value

    def remove(self, name: str) -> None:
        for description, spelled, _ in self._attributes.pop(name, ()):
            del description.attrib[spelled]
        for element in self._elements.pop(name, ()):
            _detach(element)

    def _emptied(self, name: str) -> Element:
        """The property as one empty element, in its old place if it had one."""
        elements = self._elements.get(name)
        first = elements.pop(0) if elements else None
        self.remove(name)
        if first is None:
            return self._append(name, etree.Element(name, nsmap={PREFIXES[uri_of(name)]: uri_of(name)}))
        first.clear(keep_tail=True)
        self._elements[name] = [first]
        return first

    def _append(self, name: str, element: Element) -> Element:
        """darktable needs whitespace between elements."""
        description = next(self._rdf.iterchildren(_DESCRIPTION), None)
        if description is None:
            description = etree.SubElement(self._rdf, _DESCRIPTION, {_ABOUT: ""})
        description.append(element)
        element.tail = _set_space_before(element, "\n   ") or "\n  "
        self._elements.setdefault(name, []).append(element)
        return element


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=5).hexdigest()


name_digest = lru_cache(maxsize=1024)(digest)


def _text(element: Element) -> str:
    if len(element) or element.attrib:
        for node in element.iter(etree.Element):
            if value := node.get(_RDF + "value") or node.findtext(_RDF + "value"):
                return value
    return (element.text or "") + "".join(child.tail or "" for child in element)


def _is_rich(item: Element) -> bool:
    return bool(len(item) or item.attrib)


def _leaves(element: Element) -> list[tuple[str, str]]:
    leaves = []
    for node in element.iter(etree.Element) if len(element) else [element]:
        leaves.append(("" if node is element or node.tag == _ITEM else str(node.tag), (node.text or "").strip()))
        if attributes := node.items():
            leaves += [(name, value.strip()) for name, value in attributes if name not in _SYNTAX]
    return leaves


def _set_space_before(element: Element, space: str | None) -> str | None:
    """Returns the space that was there."""
    previous, parent = element.getprevious(), element.getparent()
    if previous is not None:
        old, previous.tail = previous.tail, space
        return old
    assert parent is not None
    old, parent.text = parent.text, space
    return old


def _detach(element: Element) -> None:
    _set_space_before(element, element.tail)
    parent = element.getparent()
    assert parent is not None
    parent.remove(element)
