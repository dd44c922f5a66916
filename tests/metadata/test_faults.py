"""Whatever goes wrong, the old sidecar stays whole and the error names it."""

import errno
import os
import random
import resource
import signal
import sys

import pytest

from smarttag_core.errors import PhotoError
from tests.metadata.photo import BLANK, snapshot

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")

NOBODY = 65534
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


def holding(content):
    return BLANK.replace('""/>', f'"" xmlns:dc="http://purl.org/dc/elements/1.1/">{content}</rdf:Description>')


def error_in_child(prepare, action):
    """The message with which the action fails in a process that `prepare` has restricted."""
    reader, writer = os.pipe()
    if not (pid := os.fork()):
        try:
            prepare()
            action()
        except PhotoError as error:
            os.write(writer, str(error).encode())
        finally:
            os._exit(0)
    os.close(writer)
    os.waitpid(pid, 0)
    with open(reader) as pipe:
        return pipe.read()


@pytest.mark.parametrize(
    ("cause", "content"),
    [
        ("is empty", lambda: ""),
        ("is empty", lambda: "\0" * 4096),
        ("is not valid XML", lambda: BLANK[:-20]),
        ("is not XMP", lambda: "<html/>"),
        ("has a DTD", lambda: '<!DOCTYPE x [<!ENTITY e SYSTEM "IMG.jpg">]>' + holding("<dc:subject>&e;</dc:subject>")),
        ("has a DTD", lambda: f'<!DOCTYPE x [<!ENTITY e0 "ha">{LAUGHS}]>' + holding('<dc:subject a="&e12;"/>')),
        ("limit of 32 MB", lambda: BLANK + " " * 2**25),
        ("limit of 2,000,000 XML tags", lambda: holding("<a/>" * 2_000_000)),
        ("limit of 10,000 keywords", lambda: holding(f"<dc:subject>{'<rdf:li>a</rdf:li>' * 10_001}</dc:subject>")),
        ("limit of 100 levels", lambda: holding(f"<dc:subject>{'a|' * 100}a</dc:subject>")),
    ],
)
def test_a_bad_sidecar_is_reported_and_left(photo, tmp_path, cause, content):
    photo.long.write_text(content())
    before = snapshot(tmp_path)
    for action in (photo.read, photo.undo, lambda: photo.guess("Rex")):
        with pytest.raises(PhotoError, match=rf"^IMG\.jpg\.xmp .*{cause}.*\Z"):
            action()
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(">1</smarttag:Version>", ">2</smarttag:Version>", "newer smarttag"), ('"roots":[', '"roots":[1,', "damaged")],
)
def test_a_record_that_is_not_understood_is_not_overwritten(photo, old, new, cause):
    photo.guess("Rex")
    photo.long.write_text(photo.long.read_text().replace(old, new))
    with pytest.raises(PhotoError, match=cause):
        photo.guess("Beach")


@pytest.mark.parametrize(
    "make", [os.mkfifo, os.mkdir, lambda path: path.symlink_to(path.name), lambda path: path.symlink_to("offline")]
)
def test_a_sidecar_that_is_no_file(photo, make):
    make(photo.long)
    with pytest.raises(PhotoError, match=r"IMG\.jpg\.xmp"):
        photo.guess("Rex")


def test_a_symlink_stays_one_and_mode_owner_and_attributes_are_kept(photo, tmp_path):
    (tmp_path / "store").mkdir()
    target = tmp_path / "store/real.xmp"
    photo.assign("Mine", file=target)
    photo.long.symlink_to("store/real.xmp")
    target.chmod(0o640)
    owner = os.getuid() or NOBODY
    os.chown(target, owner, -1)
    photo.guess("Rex")
    assert photo.long.is_symlink()
    assert photo.value("flat", target) == ["Mine", "Rex"]
    assert (target.stat().st_mode & 0o777, target.stat().st_uid) == (0o640, owner)


def test_a_private_photo_gets_a_private_sidecar(photo):
    photo.path.chmod(0o400)
    photo.guess("Rex")
    assert photo.long.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("locked", "cause"),
    [("IMG.jpg.xmp", "IMG.jpg.xmp is read-only"), (".", "cannot write IMG.jpg.xmp: Permission denied")],
)
def test_what_is_read_only_is_respected(photo, tmp_path, locked, cause):
    def without_privileges():
        os.chdir(tmp_path)
        photo.path = photo.path.relative_to(tmp_path)
        os.setuid(os.getuid() or NOBODY)

    photo.assign("Mine")
    before = snapshot(tmp_path)
    photo.long.chmod(0o666)
    tmp_path.chmod(0o777)
    (tmp_path / locked).chmod(0o555)
    error = error_in_child(without_privileges, lambda: photo.guess("Rex"))
    tmp_path.chmod(0o755)
    assert (error, snapshot(tmp_path)) == (cause, before)


def test_a_write_that_runs_out_of_room(photo, tmp_path):
    photo.assign("Mine")
    before = snapshot(tmp_path)
    error = error_in_child(lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)), lambda: photo.guess("Rex"))
    assert error == "cannot write IMG.jpg.xmp: File too large"
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("existed", [False, True])
def test_a_viewer_that_saves_during_the_write_loses_nothing(photo, monkeypatch, existed):
    def viewer_saves(descriptor):
        monkeypatch.undo()
        photo.assign("Theirs")

    if existed:
        photo.assign("Mine")
    monkeypatch.setattr(os, "fsync", viewer_saves)
    photo.guess("Rex")
    assert photo.value("flat") == ["Theirs", "Rex"]


def test_a_file_system_without_hard_links(photo, tmp_path, monkeypatch):
    def refuse(*paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    photo.guess("Rex")
    assert sorted(tmp_path.iterdir()) == [photo.path, photo.long]


@pytest.mark.parametrize(("kind", "calls"), [("foreign", 150), ("made", 150), ("embedded", 400)])
def test_200_kills_damage_nothing(photo, tmp_path, kind, calls):
    chance = random.Random(kind)
    photo.configure(embed=kind == "embedded")
    if kind == "foreign":
        photo.edit(flat=["Mine"], rating="5")
    else:
        photo.embed({"dc.subject": ["Mine"], "xmp.Rating": "5"})
    photo.guess("A")
    seen = set()
    for _ in range(200):
        kill_during(lambda: (photo.guess("B", "C"), photo.undo(), photo.guess("A")), chance.randrange(calls))
        reading = photo.read()
        assert (reading.tags, reading.dismissed) == (("Mine",), ())
        assert not photo.long.exists() or photo.value("rating") == "5"
        assert len(list(tmp_path.glob(".*"))) <= 2
        seen.add(reading.guesses)
    assert seen == {(), ("A",), ("B", "C")}


def kill_during(work, calls):
    """The moment is counted in calls to the system, so that it does not depend on the machine's speed."""

    def count(frame, event, function):
        nonlocal calls
        if event == "c_return" and (function.__module__ == "posix" or function.__name__ in ("write", "flush")):
            calls -= 1
            if calls < 0:
                os.kill(os.getpid(), signal.SIGKILL)

    if not (pid := os.fork()):
        try:
            sys.setprofile(count)
            while True:
                work()
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == -signal.SIGKILL
