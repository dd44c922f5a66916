"""The process that works off the queue. It holds the trees and the workers, whose memory goes when it does."""

import os
import signal
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from multiprocessing.connection import Connection

from smarttag.service import logs
from smarttag.service.logbook import Logbook
from smarttag.service.messages import Doing, Failed, Finished, Orders
from smarttag_core.errors import SmarttagError
from smarttag_core.gallery.backlog import Backlog
from smarttag_core.gallery.gallery import Gallery
from smarttag_core.gallery.shift import Progress

_GRACE_SECONDS = 1.0
"""How long the photos in hand may take once the engine is told to stop. The queue survives a kill anyway."""
_SECONDS_BETWEEN_REPORTS = 1.0


class _Inbox(threading.Thread):
    """The latest orders, or None once the supervisor has hung up or died."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(daemon=True)
        self._connection = connection
        self.orders: Orders | None = connection.recv()
        self.changed = threading.Event()

    def run(self) -> None:
        with suppress(EOFError, ConnectionError):
            while True:
                self.orders = self._connection.recv()
                self.changed.set()
        self.orders = None
        self.changed.set()
        time.sleep(_GRACE_SECONDS)
        os.killpg(0, signal.SIGKILL)


class _Engine:
    def __init__(self, connection: Connection, gallery: Gallery) -> None:
        self._connection = connection
        self._backlog = Backlog(gallery)
        self._inbox = _Inbox(connection)
        self._logbook = Logbook(self._backlog)
        self._done: Counter[str] = Counter()
        """Since the queue was last empty, over all the orders that interrupted one another."""
        self._next_report = 0.0

    def serve(self) -> None:
        self._inbox.start()
        while True:
            self._inbox.changed.clear()
            if (orders := self._inbox.orders) is None:
                return
            self._follow(orders)
            self._inbox.changed.wait()

    def _follow(self, orders: Orders) -> None:
        is_outdated = self._inbox.changed.is_set
        roots = list(orders.roots)
        self._done += self._backlog.work(roots, orders.urgent_only, orders.arriving.covers, is_outdated, self._report)
        if not is_outdated():
            self._connection.send(Finished(orders))
            if not self._backlog.has_work(roots, orders.urgent_only):
                self._logbook.conclude(self._done, roots)
                self._done.clear()

    def _report(self, progress: Progress) -> None:
        if time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            self._connection.send(Doing(self._activity(progress)))

    def _activity(self, progress: Progress) -> str:
        if progress.stage == "describing" and not self._backlog.has_model():
            return "fetching the model"
        earlier = self._done[progress.stage]
        return f"{progress.stage} {earlier + progress.done:,} of {earlier + progress.total:,}"


def _main(connection: Connection) -> None:
    logs.configure()
    with suppress(EOFError, ConnectionResetError, BrokenPipeError), Gallery(*connection.recv()) as gallery:
        try:
            _Engine(connection, gallery).serve()
        except (SmarttagError, OSError) as error:
            connection.send(Failed(str(error)))


if __name__ == "__main__":
    _main(Connection(int(sys.argv[1])))
