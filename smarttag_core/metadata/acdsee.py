"""ACDSee's categories: a tree in XML, stored as the text of one property."""

import html
import re
from collections.abc import Iterable

from lxml import etree

from smarttag_core.tags import SEPARATOR, levels

# Not an XML parser, because digiKam does not escape the `&` and `<` of a name here.
_MARK = re.compile(r'<Category Assigned="([01])">|</Category>|</?Categories/?>')
_MAX_DEPTH = 101


def decode(text: str) -> list[str]:
    tags: list[str] = []
    path: list[str] = []
    pieces = _MARK.split(text)
    for assigned, name in zip(pieces[1::2], pieces[2::2], strict=True):
        if assigned is None:
            del path[-1:]
            continue
        path.append(re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), name))
        if assigned == "1":
            tags.append(SEPARATOR.join(path[:_MAX_DEPTH]))
    return tags


def encode(tags: Iterable[str]) -> str:
    root = etree.Element("Categories")
    nodes: dict[tuple[etree._Element, str], etree._Element] = {}
    for tag in tags:
        node = root
        for level in levels(tag):
            if (node, level) not in nodes:
                nodes[node, level] = etree.SubElement(node, "Category", Assigned="0")
            node = nodes[node, level]
            node.text = level
        node.set("Assigned", "1")
    return etree.tostring(root, encoding="unicode") if nodes else ""
