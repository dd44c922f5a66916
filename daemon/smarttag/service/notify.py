"""Telling systemd how the daemon is doing, as sd_notify(3) describes."""

import math
import os
import socket
import time
from contextlib import suppress

from smarttag.cli.output import printable

_PINGS_PER_TIMEOUT = 3


class Notifier:
    """Does nothing when systemd did not start the daemon."""

    def __init__(self) -> None:
        address = os.environ.pop("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        timeout = float(os.environ.get("WATCHDOG_USEC", "inf")) / 1e6
        self._ping_seconds = timeout / _PINGS_PER_TIMEOUT
        self._next_ping = 0.0 if timeout < math.inf else math.inf

    def ready(self) -> None:
        self._send("READY=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def status(self, line: str) -> None:
        self._send(f"STATUS={printable(line)}")

    def ping_if_due(self) -> float:
        """Returns the seconds until the next ping."""
        now = time.monotonic()
        if now >= self._next_ping:
            self._send("WATCHDOG=1")
            self._next_ping = now + self._ping_seconds
        return self._next_ping - now

    def _send(self, message: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.sendto(message.encode(), socket.MSG_DONTWAIT, self._address)
