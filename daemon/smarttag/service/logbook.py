"""What the engine logs each time that it has emptied the queue."""

import logging
from collections import Counter
from pathlib import Path

from smarttag.cli.output import counted
from smarttag.cli.summary import problem_line
from smarttag_core.gallery.backlog import Backlog

log = logging.getLogger(__name__)

_PROBLEMS_LOGGED = 10


class Logbook:
    def __init__(self, backlog: Backlog) -> None:
        self._backlog = backlog
        self._known_problems = set(backlog.problems([Path("/")]))
        self._has_advised = False

    def conclude(self, done: Counter[str], roots: list[Path]) -> None:
        if done["decoded"] or done["guessing"] or done["written"]:
            photos, sidecars = counted(done["decoded"], "photo"), counted(done["written"], "sidecar")
            log.info("Described %s, weighed guesses for %s, wrote %s", photos, f"{done['guessing']:,}", sidecars)
            self._advise()
        self._log_new_problems(roots)

    def _advise(self) -> None:
        if not self._has_advised and not self._backlog.has_learned():
            log.info("No photo has a tag yet. Tag a few in your viewer, or with `smarttag add TAG PHOTO...`.")
            self._has_advised = True

    def _log_new_problems(self, roots: list[Path]) -> None:
        problems = self._backlog.problems(roots)
        new = [problem for problem in problems if problem not in self._known_problems]
        self._known_problems = set(problems)
        for problem in new[:_PROBLEMS_LOGGED]:
            log.warning("%s", problem_line(problem))
        if more := new[_PROBLEMS_LOGGED:]:
            log.warning("`smarttag status` lists %s more", f"{len(more):,}")
