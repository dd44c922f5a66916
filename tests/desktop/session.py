"""A desktop of its own for a real file manager: an X server, a session bus and a screen reader's view."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import numpy
import pytest
from PIL import ImageColor, ImageGrab

from smarttag.desktop.managers import MANAGERS

PROGRAMS = ("Xvfb", "dbus-daemon", "xdotool", "gsettings")
SYSTEM_PYTHON = "/usr/bin/python3"
PATIENCE_SECONDS = 45

# Only the accessibility bus may be started on demand: the indexer and the portals are slow, and not under test.
_BUS_CONFIG = """<busconfig>
  <type>session</type>
  <listen>unix:tmpdir=/tmp</listen>
  <servicedir>{services}</servicedir>
  <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>"""
ACCESSIBILITY_SERVICE = Path("/usr/share/dbus-1/services/org.a11y.Bus.service")


def require(program):
    """Skip unless this file manager, its Python binding and the tools that drive it are installed."""
    (manager,) = (manager for manager in MANAGERS if manager.program == program)
    if missing := [name for name in (program, *PROGRAMS) if not shutil.which(name)]:
        pytest.skip(f"needs {', '.join(missing)}")
    if not (manager.has_binding() and ACCESSIBILITY_SERVICE.exists()):
        pytest.skip(f"needs at-spi2-core and the Python binding of {program}")


def wait_for(condition, what, interval=0.3):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(interval)
    return found


class Session:
    def __init__(self, folder, env):
        self._folder = folder
        self._processes = []
        self.log = folder / "session.log"
        self.env = env | {
            "PATH": "/usr/bin:/bin",  # With a virtual environment first, the plugins' Python finds no `gi`.
            "LC_ALL": "C.UTF-8",
            "GDK_BACKEND": "x11",
            "GSK_RENDERER": "cairo",
            "GSETTINGS_BACKEND": "keyfile",
            "GIO_USE_VFS": "local",
            "GIO_USE_VOLUME_MONITOR": "unix",
        }

    def __enter__(self):
        screen = self._first_line(
            "Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"
        )
        self.env["DISPLAY"] = f":{screen}"
        services, config = self._folder / "services", self._folder / "bus.conf"
        services.mkdir()
        (services / ACCESSIBILITY_SERVICE.name).symlink_to(ACCESSIBILITY_SERVICE)
        config.write_text(_BUS_CONFIG.format(services=services))
        bus = self._first_line("dbus-daemon", "--nofork", "--print-address", f"--config-file={config}")
        self.env["DBUS_SESSION_BUS_ADDRESS"] = bus
        probe = Path(__file__).with_name("probe.py")
        self._probe = self.start(SYSTEM_PYTHON, probe, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        return self

    def __exit__(self, *_):
        while self._processes:
            self.end(self._processes[-1])

    def start(self, *command, **streams):
        with self.log.open("a") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log} | streams
            process = subprocess.Popen(command, env=self.env, text=True, start_new_session=True, **streams)
        self._processes.append(process)
        return process

    def end(self, process):
        """End a program and whatever it started."""
        self._processes.remove(process)
        with process, suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)

    def run(self, *command, check=True):
        command = list(map(str, command))
        return subprocess.run(command, env=self.env, check=check, capture_output=True, text=True, timeout=600).stdout

    def plugins(self, call):
        """Evaluate a call of the installer here, where its settings are this desktop's."""
        code = (
            f"import json; from pathlib import Path; from smarttag.desktop.install import *; print(json.dumps({call}))"
        )
        return json.loads(self.run(sys.executable, "-c", code))

    def install(self, executable):
        return self.plugins(f"install(Path({str(executable)!r}))")

    def set(self, schema, key, value):
        self.run("gsettings", "set", schema, key, value)

    def ask(self, *request):
        print(json.dumps(request), file=self._probe.stdin, flush=True)
        return json.loads(self._probe.stdout.readline())

    def texts(self):
        return self.ask("texts")

    def wait_for_texts(self, *wanted, gone=()):
        def shown():
            texts = set(self.texts())
            return texts >= set(wanted) and texts.isdisjoint(gone) and texts

        return wait_for(shown, lambda: f"{wanted} without {gone} in {self.texts()}\n{self.log.read_text()}")

    def press(self, name):
        """Press the button or menu item with this name, once it is there."""
        self._insist("press", name)

    def click(self, text, button=1):
        """Click with the mouse on a text in the window at the screen's origin."""
        x, y = self._insist("centre", text)
        # Two clicks on one spot would make a double click, whichever the buttons.
        self.run("xdotool", "mousemove", x + 10 * (button - 1), y, "click", button)

    def type_in_dialog(self, title, text):
        window = wait_for(lambda: self.run("xdotool", "search", "--onlyvisible", "--name", title, check=False), title)
        self.run("xdotool", "windowfocus", "--sync", window.split()[0])
        self._insist("fill", text)

    def keys(self, *keys):
        self.run("xdotool", "key", "--delay", "60", *keys)

    def count_marks(self, colour):
        """How many bands of the screen, from top to bottom, hold this very colour."""
        pixels = numpy.asarray(ImageGrab.grab(xdisplay=self.env["DISPLAY"]))
        lines = (pixels == ImageColor.getrgb(colour)).all(axis=2).any(axis=1)
        return sum(marked for marked, _ in groupby(lines))

    def _insist(self, *request):
        return wait_for(lambda: self.ask(*request), lambda: f"{request} in {self.texts()}\n{self.log.read_text()}")

    def _first_line(self, *command):
        return self.start(*command, stdout=subprocess.PIPE).stdout.readline().strip()
