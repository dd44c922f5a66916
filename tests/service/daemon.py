"""The real `smarttag watch` process, for tests and the benchmark."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

from smarttag.service.control import daemon_status
from smarttag.service.watches import inotify_limit

PATIENCE_SECONDS = 90


class Daemon:
    def __init__(self, user, *folders, prelude=None, **env):
        """`prelude` is Python to run in the daemon first, to stand in for what a test cannot do to the machine."""
        self.user = user
        self._log_file = user.home / f"daemon-{time.monotonic_ns()}.log"
        command = user.command("watch", *folders)
        if prelude:
            command[0:1] = [sys.executable, "-c", f"{prelude}\nfrom smarttag.cli.main import main\nmain()"]
        with self._log_file.open("w") as log:
            self.process = subprocess.Popen(command, env=user.env | env, cwd=user.home, stderr=log)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        return self._log_file.read_text()

    @property
    def status(self):
        return daemon_status(self.user.locations)

    def processes(self):
        supervisor = psutil.Process(self.process.pid)
        return [supervisor, *supervisor.children(recursive=True)]

    def workers(self):
        return [process for process in self.processes() if "smarttag_core.gallery.worker" in _arguments(process)]

    def until(self, condition, seconds=PATIENCE_SECONDS, every=0.02):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert self.process.poll() is None, f"the daemon exited\n{self.log}"
            assert time.monotonic() < deadline, f"gave up waiting; {self.status}\n{self.log}"
            time.sleep(every)
        return result

    def settle(self, activity="idle", seconds=PATIENCE_SECONDS):
        """Wait until the activity holds for half a second, which leaves time for events that are on their way."""

        def holds():
            return all(self.status.activity == activity and not time.sleep(0.05) for _ in range(10))

        self.until(holds, seconds, every=0.1)
        return self

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        self.until(lambda: self.processes()[0].status() == psutil.STATUS_STOPPED)
        yield
        self.process.send_signal(signal.SIGCONT)

    def overflow_events(self, folder, meanwhile):
        """Fill the kernel's queue while the daemon is frozen, so that the events of `meanwhile` are really lost."""
        noise = [folder / "noise-a.txt", folder / "noise-b.txt"]  # The kernel merges an event with its repeat.
        with self.frozen():
            for number in range(inotify_limit("max_queued_events") + 100):
                noise[number % 2].touch()
            meanwhile()
            for file in noise:
                file.unlink()
        self.until(lambda: "events were lost" in self.log)

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE_SECONDS)

    def kill(self, children_too=True):
        """Returns the processes that it had."""
        if self.process.poll() is not None:
            return []
        processes = self.processes()
        for process in processes if children_too else processes[:1]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        return processes


def _arguments(process):
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
