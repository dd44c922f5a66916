"""Who may ask: only a page that knows the secret, under our own host name."""

import os
import secrets
import socket
import sys
from collections.abc import Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.utils import redirect
from werkzeug.wrappers import Response

HOST = "127.0.0.1"
_TCP_TABLE = Path("/proc/net/tcp")
_REFUSAL = "Open the address that `smarttag review` printed.\n"


class Guard:
    """The secret is the first part of every path. A cookie would be sent to all ports of this computer."""

    def __init__(self, app: WSGIApplication, port: int) -> None:
        self._app = app
        self._port = port
        self._secret = secrets.token_hex(16)
        self._ticket: str | None = None
        self.address = f"http://{HOST}:{port}/{self._secret}/"

    def invitation(self) -> str:
        """An address for a browser's command line, which every user can read. It admits only our own user."""
        self._ticket = secrets.token_hex(16)
        return f"http://{HOST}:{self._port}/{self._ticket}"

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        first, slash, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        if self._is_addressed_to_us(environ):
            if _matches(first, self._secret):
                return self._app(environ | {"SCRIPT_NAME": f"/{first}", "PATH_INFO": slash + rest}, start_response)
            if _matches(first, self._ticket) and _client_user(environ) == os.geteuid():
                return redirect(self.address, 303)(environ, start_response)
        return Response(_REFUSAL, 403)(environ, start_response)

    def _is_addressed_to_us(self, environ: WSGIEnvironment) -> bool:
        host = environ.get("HTTP_HOST", "").lower()
        is_ours = host in (f"{HOST}:{self._port}", f"localhost:{self._port}")
        return is_ours and environ.get("HTTP_ORIGIN") in (None, f"http://{host}")


def _matches(given: str, secret: str | None) -> bool:
    return secret is not None and secrets.compare_digest(given.encode(), secret.encode())


def _client_user(environ: WSGIEnvironment) -> int | None:
    """The user whose socket is the far end of this connection."""
    client = _as_in_table(environ["REMOTE_ADDR"], environ["REMOTE_PORT"])
    established = [client, _as_in_table(HOST, environ["SERVER_PORT"]), "01"]
    rows = map(str.split, _TCP_TABLE.read_text().splitlines())
    return next((int(row[7]) for row in rows if row[1:4] == established), None)


def _as_in_table(address: str, port: str) -> str:
    return f"{int.from_bytes(socket.inet_aton(address), sys.byteorder):08X}:{int(port):04X}"
