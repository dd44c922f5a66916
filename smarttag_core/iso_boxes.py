"""Walking a file that is built of boxes (ISO/IEC 14496-12), as JPEG XL's container is."""

import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

_MAX_BOXES = 100_000


class Box(NamedTuple):
    """`start` and `size` are those of its body."""

    kind: bytes
    start: int
    size: int


def boxes(read: Callable[[int, int], bytes], end: int) -> Iterator[Box]:
    """`read` takes a count and a position. Raises EOFError at a box that does not fit the file."""
    at = 0
    for _ in range(_MAX_BOXES):
        if at >= end:
            return
        size, kind, long_size = struct.unpack(">I4sQ", read(16, at).ljust(16, b"\0"))
        header, size = (16, long_size) if size == 1 else (8, size or end - at)
        if not header <= size <= end - at:
            break
        yield Box(kind, at + header, size - header)
        at += size
    raise EOFError
