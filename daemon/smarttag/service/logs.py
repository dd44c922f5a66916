"""The daemon's log: one line an event, with a priority for the journal or else the time."""

import logging
import os
import sys

from smarttag.cli.output import PrintableFormatter

_PRIORITIES = {logging.INFO: 6, logging.WARNING: 4}
_ERROR_PRIORITY = 3


class _JournalFormatter(PrintableFormatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"<{_PRIORITIES.get(record.levelno, _ERROR_PRIORITY)}>{super().format(record)}"


def configure() -> None:
    handler = logging.StreamHandler()
    timed = PrintableFormatter("%(asctime)s %(message)s", "%H:%M:%S")
    handler.setFormatter(_JournalFormatter() if _goes_to_journal() else timed)
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger("smarttag").setLevel(logging.INFO)


def _goes_to_journal() -> bool:
    """A terminal inherits JOURNAL_STREAM from the desktop session, so being set is not enough."""
    stream = os.fstat(sys.stderr.fileno())
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"
