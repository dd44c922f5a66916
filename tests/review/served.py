"""The real `smarttag review` process and a real Chromium, for tests and the benchmark."""

import http.client
import json
import shutil
import signal
import subprocess
import time
from contextlib import closing, contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium")
PATIENCE_SECONDS = 120
_OFFLINE = [
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Served:
    def __init__(self, user, *arguments, **env):
        command = user.command("review", *arguments)
        self.process = subprocess.Popen(command, env=user.env | env, cwd=user.home, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.port, self.prefix = urlsplit(self.address).port, urlsplit(self.address).path

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.stdout.close()
        return self.process.wait(PATIENCE_SECONDS)

    def request(self, path, body=None, headers=()):
        """The path is sent as it is, and without the secret unless it has it. With a body, the request is a POST."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as connection:
            method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
            connection.request(method, path, data, {"Content-Type": "application/json", **dict(headers)})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def api(self, route, body=None, headers=()):
        return self.request(f"{self.prefix}api/{route}", body, headers)

    def ids(self):
        """Each photo's id by its name."""
        listed = ",".join(map(str, self.api("photos").json))
        return {card["name"]: card["id"] for card in self.api(f"cards?ids={listed}").json}

    def settle(self):
        until(lambda: not self.api("pulse").json["busy"])


def until(condition, explain=lambda: "gave up waiting"):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)


@contextmanager
def chromium():
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)) as browser,
    ):
        yield browser
