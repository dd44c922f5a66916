"""Printing: data to stdout, everything else to stderr, and users' text never as a terminal command."""

import json
import logging
import re
import sys
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated, Any

import typer

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """The text with control characters, and bytes that are not UTF-8, spelled out as escapes."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), str(text))


class PrintableFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return printable(super().formatMessage(record))


def say(line: object = "") -> None:
    print(printable(line))


def note(line: object) -> None:
    print(printable(line), file=sys.stderr)


def say_json(data: object) -> None:
    print(json.dumps(plain(data), indent=2 if sys.stdout.isatty() else None))


def say_table(rows: Iterable[Sequence[object]]) -> None:
    """Right-align every column but the last, which holds the user's text and may be any width."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        say("  ".join([*map(str.rjust, row[:-1], widths), row[-1]]))


def counted(count: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{count:,} {noun if count == 1 else plural}"


def plain(data: Any) -> Any:
    """The library's results as lists, dictionaries, strings and numbers."""
    if data is None or isinstance(data, str | int | float):
        return data
    if hasattr(data, "_asdict"):
        data = data._asdict()
    if isinstance(data, dict):
        return {key: plain(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(plain, data))
    return data.isoformat() if isinstance(data, datetime) else str(data)
