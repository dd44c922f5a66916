"""The daemon's main loop. It touches neither photos nor the catalogue, so it always answers at once."""

import logging
import signal
import time
from pathlib import Path

from smarttag.service.arrivals import Arrivals, Arriving
from smarttag.service.bell import Bell
from smarttag.service.control import WAKE_SIGNAL, is_paused
from smarttag.service.engine_room import EngineRoom
from smarttag.service.live_config import LiveConfig
from smarttag.service.messages import Orders
from smarttag.service.notify import Notifier
from smarttag.service.presence import Presence, Report
from smarttag.service.surveyor import Surveyor
from smarttag_core.errors import SmarttagError
from smarttag_core.locations import Locations

log = logging.getLogger(__name__)

_STOP_SIGNALS = {signal.SIGTERM, signal.SIGINT}
_IDLE_SECONDS = 3.0
_ALERT_SECONDS = 0.05
_POWER_CHECK_SECONDS = 10.0


class Supervisor:
    def __init__(self, folders: list[Path], locations: Locations) -> None:
        """Without `folders` it watches the configured ones."""
        self._bell = Bell([*_STOP_SIGNALS, WAKE_SIGNAL])  # First, because the lock invites the wake signal.
        self._data = locations.data
        self._config = LiveConfig(locations.config_file)
        self._presence = Presence(locations.data)
        self._notifier = Notifier()
        self._arrivals = Arrivals(self._bell.ring)
        self._surveyor = Surveyor(self._config.settings, locations, folders, self._arrivals, self._bell.ring)
        self._scanner = self._surveyor.scanner
        self._errands = (self._surveyor, self._scanner)
        self._engine = EngineRoom(locations)
        self._report = Report("starting", [], [])
        self._next_power_check = 0.0

    def run(self) -> None:
        """Until SIGTERM or SIGINT."""
        for errand in self._errands:
            errand.start()
        self._notifier.ready()
        try:
            signals: set[int] = set()
            while signals.isdisjoint(_STOP_SIGNALS):
                seconds = self._attend(was_woken=WAKE_SIGNAL in signals)
                signals = self._bell.sleep(min(seconds, self._notifier.ping_if_due()), self._engine.connections)
        finally:
            self._notifier.stopping()
            self._engine.stop()

    def _attend(self, was_woken: bool) -> float:
        """Bring everything in line with how things stand. Returns how long it may sleep."""
        if not all(errand.is_alive() for errand in self._errands):
            raise SmarttagError("stopped by the error above")
        self._presence.keep()
        self._follow_config()
        if was_woken:
            self._engine.try_again()
            self._scanner.size_up(has_news=True)
        if self._engine.listen() or self._is_power_check_due():
            self._scanner.size_up()
        arriving, paused = self._arrivals.current(), is_paused(self._data)
        self._direct_engine(arriving, paused)
        self._publish("paused" if paused else self._activity(arriving))
        return _ALERT_SECONDS if arriving or self._config.is_changing else _IDLE_SECONDS

    def _follow_config(self) -> None:
        if self._config.refresh():
            self._engine.stop()
            self._engine.try_again()
            for errand in self._errands:
                errand.settings = self._config.settings
                errand.poke()

    def _is_power_check_due(self) -> bool:
        matters = self._engine.activity or self._scanner.workload.waits_for_mains
        if not matters or time.monotonic() < self._next_power_check:
            return False
        self._next_power_check = time.monotonic() + _POWER_CHECK_SECONDS
        return True

    def _direct_engine(self, arriving: Arriving, paused: bool) -> None:
        workload = self._scanner.workload
        if paused:
            self._engine.stop()
        elif not self._config.is_changing:  # Old settings must not undo what a command did with the new ones.
            orders = Orders(workload.roots, workload.urgent_only, arriving, workload.edition)
            self._engine.direct(self._config.settings, orders, workload.has_work)

    def _activity(self, arriving: Arriving) -> str:
        if self._engine.activity:
            return self._engine.activity
        if self._engine.failure:
            return "waiting to try again"
        if arriving.folders:
            return "waiting for files to finish arriving"
        if self._surveyor.is_busy or self._scanner.is_busy or arriving or self._config.is_changing:
            return "scanning"
        workload = self._scanner.workload
        return "working" if workload.has_work else "waiting for mains power" if workload.waits_for_mains else "idle"

    def _publish(self, activity: str) -> None:
        roots = self._surveyor.roots.values()
        troubles = [self._config.complaint, self._engine.failure, *(errand.trouble for errand in self._errands)]
        warnings = list(dict.fromkeys(filter(None, [*troubles, *(root.warning for root in roots)])))
        report = Report(activity, [str(root.path) for root in roots], warnings)
        for warning in warnings:
            if warning not in self._report.warnings:
                log.warning("%s", warning)
        if report != self._report:
            self._notifier.status(". ".join([activity.capitalize(), *warnings[:1]]))
        self._report = report
        self._presence.publish(report)
