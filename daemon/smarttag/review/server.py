"""Starting the page's server, opening a browser on it, and ending."""

import logging
import socket
import threading
import time
import webbrowser
from pathlib import Path
from typing import Self

from waitress.server import create_server

from smarttag.review.app import create_app
from smarttag.review.guard import HOST, Guard
from smarttag.review.library import Library
from smarttag_core import Locations, SmarttagError
from smarttag_core.gallery.names import existing_paths

log = logging.getLogger(__name__)

_THREADS = 8
"""More than the six connections that a browser opens."""
_MAX_BODY_BYTES = 1 << 20
_PATIENCE_SECONDS = 5


class Server:
    """Serves from threads of its own while it is entered."""

    def __init__(self, locations: Locations, folder: Path | None = None) -> None:
        self._library = Library(locations, folder and _checked_folder(folder))
        listener = socket.create_server((HOST, 0))
        self._guard = Guard(create_app(self._library), listener.getsockname()[1])
        self.address = self._guard.address
        self._server = create_server(
            self._guard, sockets=[listener], threads=_THREADS, max_request_body_size=_MAX_BODY_BYTES, ident="smarttag"
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever a request has to wait.

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.run, name="server", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        """Workers end by themselves with this process, once they have finished the file in hand."""
        self._library.learner.stop(_PATIENCE_SECONDS)

    def open_browser(self) -> None:
        """From a thread, because some ways of starting a browser return only when it is closed."""
        threading.Thread(target=_open, args=[self._guard.invitation()], name="browser", daemon=True).start()

    def wait(self, forever: bool) -> None:
        """Unless `forever`, return once the page is closed and the background work is done."""
        while forever or not self._library.lifetime.is_over or self._library.learner.is_busy:
            time.sleep(1)


def _checked_folder(typed: Path) -> Path:
    (folder,) = existing_paths([typed])
    if not folder.is_dir():
        raise SmarttagError(f"{folder}: a photo, where a folder is needed")
    return folder


def _open(address: str) -> None:
    if not webbrowser.open(address):
        log.warning("Found no browser to start. Open the address above in one.")
