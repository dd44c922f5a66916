"""Rewrites a JPEG without the compressed data that a small picture does not need (ITU-T T.81, annex B).

Even at an eighth of the size, libjpeg reads every code that it is given, and that is most of its time.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

BLOCK = 8
_FRAME, _RESTART, _END, _SCAN, _QUANTISERS, _RESTART_INTERVAL = 0xC0, 0xD0, 0xD9, 0xDA, 0xDB, 0xDD
_RESTARTS = range(_RESTART, _RESTART + 8)
_CHUNK = 1 << 17


def block_averages(data: bytes) -> bytes:
    """A progressive JPEG without its scans of detail within blocks, which an eighth of the size cannot show."""
    kept, is_wanted = [data[:2]], True
    for (kind, start), (_, end) in pairwise(_markers(data)):
        if kind not in _RESTARTS:
            is_wanted = kind != _SCAN or _first_coefficient(data, start) == 0
        if is_wanted:
            kept.append(_without_smoothing(data[start:end]) if kind == _QUANTISERS else data[start:end])
    return b"".join([*kept, bytes([0xFF, _END])])


def some_rows(data: bytes, count: int) -> bytes | None:
    """A JPEG of only `count` rows of blocks, evenly spread.

    None unless each row can be decoded alone, because the file has a restart marker after it.
    """
    markers = _markers(data)
    header = _header(markers)
    if not {_FRAME, _RESTART_INTERVAL, _SCAN} <= header.keys():
        return None
    frame, first_row = header[_FRAME], _after(data, header[_SCAN])
    if _number(data, header[_RESTART_INTERVAL] + 4) != _units_in_a_row(data, frame):
        return None
    ends, rows = [at for _, at in markers], math.ceil(_number(data, frame + 5) / BLOCK)
    if len(ends) not in (rows, rows + 1):  # Some encoders also restart after the last row.
        return None
    starts = [first_row, *(end + 2 for end in ends)]
    kept = [data[: frame + 5], (count * BLOCK).to_bytes(2), data[frame + 7 : first_row]]
    for number in range(count):
        row = int((number + 0.5) * rows / count)
        kept += data[starts[row] : ends[row]], bytes([0xFF, _RESTARTS[number % 8] if number < count - 1 else _END])
    return b"".join(kept)


def _without_smoothing(quantisers: bytes) -> bytes:
    """Missing detail makes libjpeg blur the averages, unless the detail's first quantiser is zero."""
    return quantisers[:6] + b"\0" + quantisers[7:] if quantisers[4] < 16 else quantisers


def _first_coefficient(data: bytes, scan: int) -> int:
    return data[scan + 5 + 2 * data[scan + 4]]


def _units_in_a_row(data: bytes, frame: int) -> int | None:
    """None if rows are two blocks high, since leaving those out makes edges visibly ragged."""
    samplings = [divmod(data[frame + 11 + 3 * channel], 16) for channel in range(data[frame + 9])]
    across, down = map(max, zip(*samplings, strict=True))
    return math.ceil(_number(data, frame + 7) / (BLOCK * across)) if down == 1 else None


def _header(markers: Iterator[tuple[int, int]]) -> dict[int, int]:
    """Where each kind of marker lies, as far as the first scan."""
    found = {}
    for kind, at in markers:
        found[kind] = at
        if kind == _SCAN:
            break
    return found


def _markers(data: bytes) -> Iterator[tuple[int, int]]:
    """The kind and place of each marker, as far as the end of the first picture."""
    resume = 2
    for at in _lookalikes(data):
        if at >= resume:
            yield (kind := data[at + 1]), at
            if kind == _END:
                return
            resume = at + 2 if kind in _RESTARTS else _after(data, at)
    raise EOFError("image file is truncated")


def _lookalikes(data: bytes) -> Iterator[int]:
    """Each pair of bytes that is a marker unless it lies inside a segment. Several times as fast as `re`."""
    values = np.frombuffer(data, np.uint8)
    for start in range(0, len(data), _CHUNK):
        places = start + np.flatnonzero(values[:-1][start : start + _CHUNK] == 0xFF)
        kinds = values[places + 1]
        yield from places[(kinds != 0) & (kinds != 0xFF)].tolist()


def _after(data: bytes, segment: int) -> int:
    return segment + 2 + _number(data, segment + 2)


def _number(data: bytes, at: int) -> int:
    return int.from_bytes(data[at : at + 2])
