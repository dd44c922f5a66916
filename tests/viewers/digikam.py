"""The real digiKam, on an X server of its own, with one collection."""

import os
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

PROGRAMS = ("digikam", "Xvfb", "xdotool")
PATIENCE_SECONDS = 180
NOBODY = 65534
_SCREEN, _COLLECTION, _APPLY = (1280, 900), (90, 120), (1095, 827)

_CONFIG = """[General Settings]
Version=7.9.0
Show Splash=false
[Album Settings]
Album Monitoring=true
[Database Settings]
Database Type=QSQLITE
Database Name={home}/
Database Name Thumbnails={home}/
Database Name Face={home}/
Database Name Similarity={home}/
[Metadata Settings]
Use XMP Sidecar For Reading=true
Rescan File If Modified=true
Save Tags=true
Metadata Writing Mode={mode}
"""
_TAGS = """
WITH RECURSIVE paths(id, path) AS (
    SELECT id, name FROM Tags WHERE pid = 0
    UNION ALL SELECT Tags.id, path || '|' || name FROM Tags JOIN paths ON pid = paths.id)
SELECT path FROM Images JOIN ImageTags ON imageid = Images.id JOIN paths ON paths.id = tagid
WHERE name = ? AND path NOT LIKE '_Digikam%'
"""


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what()}"
        time.sleep(0.2)
    return found


class Digikam:
    def __init__(self, home, writes_sidecars=False):
        self.home, self.pictures = home, home / "Pictures"
        self._writes_sidecars = writes_sidecars
        self._processes = []
        self._env = {"HOME": str(home), "XDG_RUNTIME_DIR": str(home), "PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"}
        self.pictures.mkdir()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        while self._processes:
            self._end_last()

    def start(self):
        screen = ("-screen", "0", "{}x{}x24".format(*_SCREEN))
        server = self._start("Xvfb", "-displayfd", "1", *screen, "-nolisten", "tcp", "-noreset", stdout=subprocess.PIPE)
        self._env["DISPLAY"] = f":{int(server.stdout.readline())}"
        (self.home / ".config").mkdir()
        config = _CONFIG.format(home=self.home, mode=int(self._writes_sidecars))
        (self.home / ".config/digikamrc").write_text(config)
        (self.home / "digikam4.db").touch()
        self._launch()
        wait_for(lambda: self._rows("SELECT 1 FROM Settings WHERE keyword = 'databaseUUID'"), self._log)
        self._end_last()
        with closing(sqlite3.connect(self.home / "digikam4.db")) as database, database:
            database.execute(
                "INSERT INTO AlbumRoots(label, status, type, identifier, specificPath) VALUES('p', 0, 1, ?, '/')",
                [f"volumeid:?path={self.pictures}"],
            )
        self._launch()

    def tags(self, photo):
        return {path for (path,) in self._rows(_TAGS, photo.name)}

    def wait_for_tags(self, photo, *tags):
        wait_for(lambda: self.tags(photo) == set(tags), lambda: f"{tags}, not {self.tags(photo)}, on {photo.name}")

    def tag_everything(self, tag):
        """As a user would. The photos load in the background, so the keys are repeated until they have an effect."""
        self._cancel_download()

        def attempt():
            window = self._xdotool("mousemove", *_COLLECTION, "getmouselocation").rpartition(":")[2].strip()
            self._xdotool("windowsize", window, *_SCREEN, "windowfocus", window, "click", 1, "sleep", 1)
            self._xdotool("key", "--delay", 200, "ctrl+a", "t", "ctrl+a", *tag, "Return")
            self._xdotool("mousemove", *_APPLY, "click", 1, "sleep", 1)
            return all(tag in self.tags(photo) for photo in self.pictures.glob("*.jpg"))

        wait_for(attempt, self._log)

    def _cancel_download(self):
        """It offers face models at each start."""

        def dialogs():
            return self._xdotool("search", "--onlyvisible", "--name", "^Download").split()

        (dialog,) = wait_for(dialogs, self._log)
        wait_for(
            lambda: self._xdotool("windowfocus", dialog, "key", "Escape", "sleep", 0.2) or not dialogs(), self._log
        )

    def _xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self._env, capture_output=True, text=True).stdout

    def _launch(self):
        """digiKam refuses to run as root."""
        as_user = {}
        if os.getuid() == 0:
            for path in [self.home, *self.home.rglob("*")]:
                os.chown(path, NOBODY, NOBODY)
            as_user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        self._start("digikam", **as_user)

    def _start(self, *command, **options):
        with (self.home / "log").open("a") as log:
            options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log} | options
            self._processes.append(
                subprocess.Popen(command, env=self._env, cwd=self.home, start_new_session=True, **options)
            )
        return self._processes[-1]

    def _end_last(self):
        with self._processes.pop() as process, suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)

    def _rows(self, query, *values):
        address = f"file:{self.home}/digikam4.db?mode=ro"
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(address, uri=True)) as database:
            return database.execute(query, values).fetchall()
        return []

    def _log(self):
        return (self.home / "log").read_text(errors="replace")[-2000:]
