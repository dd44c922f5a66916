import pytest

from tests.photos import make_photo
from tests.service.daemon import Daemon


@pytest.fixture
def watch(user):
    """Starts daemons, and makes sure that none is left or has printed a traceback."""
    started = []

    def start(*folders, **options):
        started.append(Daemon(user, *folders, **options))
        return started[-1]

    yield start
    for daemon in started:
        daemon.kill()
    for daemon in started:
        assert "Traceback" not in daemon.log, daemon.log


@pytest.fixture
def cat(tmp_path):
    """Makes untagged photos of the library's cat, outside the watched folders."""
    return lambda seed: make_photo(tmp_path / "camera" / f"cat{seed}.jpg", "cat", seed)
