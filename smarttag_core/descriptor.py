"""What a describer makes of a photo, and its compact stored form."""

import struct
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_HEADER = struct.Struct("<II?")


class Descriptor(NamedTuple):
    """One vector a row.

    From a whole-photo describer, row 0 is the photo, any further rows are regions of it, and all have unit
    length. From a local describer each row is a keypoint, and `points` holds its x, y, size and angle.
    """

    vectors: Floats
    points: Floats | None = None

    def to_bytes(self) -> bytes:
        """One signed byte a number, with a scale for each row."""
        scales = (np.abs(self.vectors).max(axis=1, initial=1e-12) / 127).astype("<f4")
        codes = np.rint(self.vectors / scales[:, None]).astype(np.int8)
        points = b"" if self.points is None else self.points.astype("<f2").tobytes()
        return b"".join(
            [_HEADER.pack(*codes.shape, self.points is not None), scales.tobytes(), codes.tobytes(), points]
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        rows, width, has_points = _HEADER.unpack_from(data)
        codes_at = _HEADER.size + 4 * rows
        scales = np.frombuffer(data, "<f4", rows, _HEADER.size)
        codes = np.frombuffer(data, np.int8, rows * width, codes_at)
        vectors = codes.reshape(rows, width) * scales[:, None]
        if not has_points:
            return cls(vectors)
        points = np.frombuffer(data, "<f2", offset=codes_at + rows * width)
        return cls(vectors, points.reshape(rows, 4).astype(np.float32))


def unit(vectors: Floats) -> Floats:
    """Each row at unit length. A row of zeros stays one."""
    lengths: Floats = np.sqrt(np.vecdot(vectors, vectors))
    units: Floats = vectors / lengths.clip(1e-12)[..., None]
    return units
