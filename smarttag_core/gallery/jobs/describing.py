"""Describing one photo, unless its content is known already."""

import io
import os
from functools import cache
from hashlib import file_digest
from typing import BinaryIO, NamedTuple

from smarttag_core.describe.describer import Describer, Models
from smarttag_core.errors import SmarttagError
from smarttag_core.methods import DESCRIBERS

_READ_WHOLE_BYTES = 128 << 20


class Described(NamedTuple):
    digest: bytes
    descriptor: bytes | None
    """None if the digest is one of the known ones."""


def describe(photo: str, known: frozenset[bytes], describer: str, models: Models) -> Described | OSError:
    """A file that cannot be opened gives its OSError, since unlike a bad picture it is worth another try."""
    try:
        with open(photo, "rb") as file:
            small = os.fstat(file.fileno()).st_size < _READ_WHOLE_BYTES
            source = io.BytesIO(file.read()) if small else file
            digest = _digest(source)
            if digest in known:
                return Described(digest, None)
            return Described(digest, _descriptor(source, photo, _load(describer, models)))
    except OSError as error:
        return error


def _digest(file: io.BytesIO | io.BufferedReader) -> bytes:
    from xxhash import xxh3_128

    digest: bytes = file_digest(file, xxh3_128).digest()
    file.seek(0)
    return digest


def _descriptor(file: BinaryIO, name: str, describer: Describer) -> bytes:
    from smarttag_core.describe.decoding import decode

    return describer.describe(decode(file, os.path.splitext(name)[1].lower(), describer.side)).to_bytes()


@cache
def _load(name: str, models: Models) -> Describer:
    try:
        describer: Describer = DESCRIBERS[name].load()(models)
    except Exception as error:  # No photo is to blame for this, so none may be marked as bad.
        raise SmarttagError(f"cannot load the describer {name}: {error}; try `smarttag doctor`") from error
    return describer
