"""What the server does in the background, and when it ends."""

import psutil

from smarttag.review import lifetime
from tests.photos import sidecar
from tests.review.screen import wait_for_sidecar, written
from tests.review.served import PATIENCE_SECONDS, until
from tests.service.daemon import Daemon, is_gone


def add(served, tag, *names):
    ids = served.ids()
    return served.api("verdicts", {"verdict": "own", "tag": tag, "photos": [ids[name] for name in names]}).json


def studies(served):
    return [child for child in psutil.Process(served.process.pid).children() if "study" in " ".join(child.cmdline())]


def test_after_a_dry_run_only_the_users_own_corrections_are_written(user, library, serve):
    user.run("tag", "--dry-run", library)
    served = serve()
    add(served, "Pets|Rex", "cat2.jpg")
    served.settle()

    assert written(library / "cat2.jpg") == {"Pets|Rex"}
    assert not sidecar(library / "cat3.jpg").exists()
    assert [photo for photo, _ in served.api("offers?tag=Pets|Rex").json["guesses"]] == [served.ids()["cat3.jpg"]]


def test_learning_survives_a_kill_and_nothing_outlives_the_server(user, library, serve):
    user.run("tag", library)
    served = serve()
    add(served, "Money", "coins0.jpg")
    served.settle()
    (study,) = studies(served)
    study.kill()

    add(served, "Cats", "cat0.jpg", "cat1.jpg", "cat2.jpg")
    served.settle()
    assert served.api("pulse").json["failure"] is None
    assert "Guessed|Cats" in written(library / "cat3.jpg")

    children = psutil.Process(served.process.pid).children(recursive=True)
    served.process.kill()
    until(lambda: all(map(is_gone, children)))


def test_a_running_daemon_does_the_learning(user, library, serve):
    with Daemon(user, library) as daemon:
        wait_for_sidecar(library / "cat3.jpg", "Guessed|Pets|Rex")
        daemon.settle(seconds=PATIENCE_SECONDS)
        served = serve()
        assert served.api("pulse").json["daemon"] is not None
        add(served, "Cats", "cat0.jpg", "cat1.jpg", "cat2.jpg")
        until(lambda: "Guessed|Cats" in written(library / "cat3.jpg"))
        served.settle()
        assert not any(
            "onnxruntime" in part.path or "faiss" in part.path for one in studies(served) for part in one.memory_maps()
        )


def test_a_server_without_a_terminal_ends_after_its_page():
    now = 0
    life = lifetime.Lifetime(lambda: now)
    life.page_closed()
    life.page_called()  # It was a reload.
    now = lifetime.FAREWELL_SECONDS + 1
    assert not life.is_over
    life.page_closed()
    now *= 2
    assert life.is_over
