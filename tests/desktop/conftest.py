import time

import pytest

from tests.conftest import SMARTTAG
from tests.desktop.session import Session, require, wait_for


class Nautilus:
    """A window in list view, tall enough for every row of a test."""

    def __init__(self, session):
        self._session = session
        session.set("org.gnome.nautilus.preferences", "default-folder-viewer", "list-view")
        session.set("org.gnome.nautilus.preferences", "show-image-thumbnails", "never")
        session.set("org.gnome.nautilus.list-view", "default-zoom-level", "small")
        session.set("org.gnome.nautilus.window-state", "initial-size", "(1200, 880)")

    def open(self, folder, executable=SMARTTAG, launcher=()):
        self._session.install(executable)
        self._session.start(*launcher, "nautilus", folder)

    def column(self):
        return {row[0]: row[1] for row in self._session.ask("rows") if row[1:]}

    def wait_for_column(self, wanted):
        def complaint():
            return f"{wanted} in {self.column()}\n{self._session.log.read_text()}"

        wait_for(lambda: self.column().items() >= wanted.items(), complaint)

    def choose(self, name, *items):
        """Right-click on a file, and go through the Tags menu."""
        self.open_menu(name)
        for item in ("Tags", *items):
            self._session.press(item)

    def open_menu(self, name):
        self._click_until(name, 3, "Properties")

    def select(self, name):
        self._click_until(name, 1, f"“{name}” selected")

    def select_all(self, name):
        self.select(name)
        self._session.keys("ctrl+a")

    def _click_until(self, name, button, sign):
        """Clicks get lost on a busy machine. The pause keeps two of them from making a double click."""

        def has_worked():
            self._session.click(name, button)
            time.sleep(1)
            return any(text.startswith(sign) for text in self._session.texts())

        wait_for(has_worked, lambda: f"{sign} in {self._session.texts()}")


@pytest.fixture
def start_desktop(tmp_path, user):
    """Starts the session for a file manager. The test fails if the plugin raises or misuses GTK."""
    session = Session(tmp_path, user.env)

    def start(program):
        require(program)
        return session.__enter__()

    yield start
    session.__exit__()
    log = session.log.read_text() if session.log.exists() else ""
    assert "Traceback" not in log and "markup" not in log, log


@pytest.fixture
def desktop(start_desktop):
    return start_desktop("nautilus")


@pytest.fixture
def nautilus(desktop):
    return Nautilus(desktop)
