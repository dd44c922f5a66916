"""The program that each worker process runs: take a call, make it, send back the result."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

from smarttag_core.errors import PhotoError, SmarttagError


def _outcome(call: Callable[[], object]) -> object:
    try:
        return call()
    except SmarttagError as error:
        return error
    except OSError as error:
        return PhotoError(error.strerror or str(error))
    except Exception as error:  # Whatever a strange file provokes must cost that one photo.
        return PhotoError(f"{type(error).__name__}: {error}")


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    with suppress(EOFError, ConnectionError):
        while True:
            connection.send(_outcome(connection.recv()))


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])))
