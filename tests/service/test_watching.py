"""What the daemon notices."""

import os
import shutil
import time

from tests.photos import give_tags, keywords, make_photo, sidecar


def copy(photo, folder):
    folder.mkdir(parents=True, exist_ok=True)
    return folder / os.path.basename(shutil.copy(photo, folder))


def sidecar_stamps(folder):
    return {file: file.stat().st_ctime_ns for file in folder.rglob("*.xmp")}


def test_tags_what_came_while_it_was_stopped_and_what_is_copied_in(user, library, watch, cat):
    daemon = watch(library).settle()
    assert keywords(library / "cat2.jpg") == {"Rex"}

    new = copy(cat(10), library / "2027" / "May")
    daemon.until(lambda: keywords(new))
    assert keywords(new, "hierarchicalSubject") == {"Guessed|Pets|Rex"}
    assert daemon.stop() == 0


def test_tagging_two_photos_teaches_a_new_tag(user, library, watch):
    rocket = make_photo(library / "rocket2.jpg", "rocket", 2)
    daemon = watch(library).settle()
    assert keywords(rocket) == set()
    before = sidecar_stamps(library)

    give_tags(library / "rocket0.jpg", "Launch")
    give_tags(library / "draft", "Launch")
    sidecar(library / "draft").replace(sidecar(library / "rocket1.jpg"))  # As editors save.
    daemon.until(lambda: keywords(rocket) == {"Launch"})
    daemon.settle()
    assert user.json("find", "Launch") != []
    assert before.items() <= sidecar_stamps(library).items()


def test_own_writes_cause_no_more_work(user, library, watch):
    user.configure(keep_warm_seconds=0)
    daemon = watch(library).settle()
    daemon.until(lambda: len(daemon.processes()) == 1)
    log, written = daemon.log, sidecar_stamps(library)
    assert log.count("Described") == 1

    for _ in range(40):
        time.sleep(0.05)
        assert len(daemon.processes()) == 1
    assert (daemon.log, sidecar_stamps(library)) == (log, written)


def test_undone_guesses_stay_away_even_when_the_photo_moves(user, library, watch, cat):
    daemon = watch(library).settle()
    user.run("undo", library)
    moved = (library / "cat3.jpg").rename(library / "renamed.jpg")
    make_photo(library / "cat20.jpg", "cat", 20, ["Pets|Rex"])  # Makes the daemon think about every cat again.
    new = copy(cat(10), library)
    daemon.until(lambda: keywords(new))
    daemon.settle()
    assert keywords(library / "cat2.jpg") == keywords(moved) == set()

    user.run("tag", library)
    assert keywords(library / "cat2.jpg") == keywords(moved) == {"Rex"}


def test_follows_photos_and_folders_that_move(user, library, watch, cat, tmp_path):
    daemon = watch(library).settle()
    user.run("reject", "Rex", library / "cat3.jpg")
    daemon.settle()
    described = daemon.log.count("Described")

    (library / "a").mkdir()
    for name in ("cat2.jpg", "cat3.jpg"):
        (library / name).rename(library / "a" / name)
    daemon.until(lambda: keywords(library / "a/cat2.jpg") and not sidecar(library / "cat2.jpg").exists())
    daemon.settle()
    (library / "a").rename(library / "b")
    daemon.settle()
    assert not sidecar(library / "cat3.jpg").exists()
    assert keywords(library / "b/cat3.jpg") == set()
    assert "b/cat2.jpg" in user.run("find", "Rex").stdout
    assert all(line.startswith(" 0 photos") for line in daemon.log.split("Described")[described + 1 :])

    cat(10).parent.rename(library / "b/camera")
    daemon.until(lambda: keywords(library / "b/camera/cat10.jpg"))
    inside = copy(cat(11), library / "b/camera")
    daemon.until(lambda: keywords(inside))

    (library / "b").rename(tmp_path / "elsewhere")
    daemon.settle()
    assert user.json("status")["photos"] == 10


def test_follows_a_link_to_a_folder_and_skips_hidden_ones(user, library, watch, cat, tmp_path):
    daemon = watch(library).settle()
    hidden = copy(cat(12), library / ".thumbnails")
    first = copy(cat(10), tmp_path / "archive")
    (library / "archive").symlink_to(first.parent)
    daemon.until(lambda: keywords(first))
    second = copy(cat(11), first.parent)
    daemon.until(lambda: keywords(second))
    assert not sidecar(hidden).exists()

    (library / "archive").unlink()
    daemon.until(lambda: daemon.status.folders == [library])


def test_waits_for_a_stalled_copy_and_for_the_sidecars_of_an_import(user, library, watch, cat):
    daemon = watch(library).settle()
    first, slow = copy(cat(10), library / "import"), library / "import/slow.jpg"
    data = cat(11).read_bytes()
    with slow.open("wb", buffering=0) as file:
        file.write(data[: len(data) // 2])
        elsewhere = copy(cat(12), library / "other")
        daemon.until(lambda: keywords(elsewhere))
        daemon.settle("waiting for files to finish arriving")
        assert not sidecar(first).exists() and not sidecar(slow).exists()
        give_tags(first, "Imported")
        file.write(data[len(data) // 2 :])
    daemon.until(lambda: keywords(slow))
    daemon.settle()
    assert "Rex" in keywords(slow)
    assert "Imported" in keywords(first)
    assert user.json("status")["problems"] == []


def test_folds_its_sidecar_into_one_that_arrives_under_the_other_name(user, library, watch):
    daemon = watch(library).settle()
    photo, theirs = library / "cat2.jpg", library / "cat2.xmp"
    give_tags(photo, "Holiday", file=theirs)
    daemon.until(lambda: not sidecar(photo).exists())
    daemon.settle()
    assert keywords(photo, file=theirs) == {"Holiday", "Rex"}


def test_an_emptied_or_missing_root_is_offline_until_it_is_back(user, library, watch, cat, tmp_path):
    daemon = watch(library).settle()
    drive = tmp_path / "drive"
    drive.mkdir()
    for file in list(library.iterdir()):
        file.rename(drive / file.name)
    daemon.until(lambda: "missing or empty" in daemon.log)
    daemon.settle()
    status = user.json("status")
    assert (status["photos"], status["tagged"], status["offline"]) == (12, 4, [str(library)])

    library.rmdir()
    daemon.until(lambda: daemon.status.warnings)
    drive.rename(library)
    daemon.until(lambda: not daemon.status.warnings)
    new = copy(cat(10), library)
    daemon.until(lambda: keywords(new))
    daemon.settle()
    assert user.json("status")["offline"] == []
    assert daemon.log.rpartition("Described ")[2].startswith("1 photo,")


def test_finds_a_photo_whose_events_were_lost(user, library, watch, cat):
    daemon = watch(library).settle()
    photo = cat(10)
    daemon.overflow_events(library, meanwhile=lambda: copy(photo, library / "unseen"))
    daemon.until(lambda: keywords(library / "unseen/cat10.jpg"))
    later = copy(cat(11), library / "unseen")
    daemon.until(lambda: keywords(later))


KERNEL_REFUSES_A_WATCH = """
import ctypes, errno
from watchdog.observers import inotify_c
real = inotify_c.inotify_add_watch
def add_watch(descriptor, path, mask):
    if b"too-many" not in path:
        return real(descriptor, path, mask)
    ctypes.set_errno(errno.ENOSPC)
    return -1
inotify_c.inotify_add_watch = add_watch
"""


def test_scans_instead_when_the_watch_limit_is_reached(user, library, watch, cat):
    user.configure(poll_seconds=1)
    daemon = watch(library, prelude=KERNEL_REFUSES_A_WATCH).settle()
    (library / "too-many").mkdir()
    (warning,) = daemon.until(lambda: daemon.status.warnings)
    assert "fs.inotify.max_user_watches" in warning
    new = copy(cat(10), library / "too-many")
    daemon.until(lambda: keywords(new) == {"Rex"})


SILENT_NETWORK_MOUNT = """
from pathlib import Path
from smarttag.service import events, mounts
mounts._all_mounts = lambda: [mounts.Mount(Path("/"), "nfs4")]
events.Listener.dispatch = lambda *_: None
"""


def test_polls_a_network_mount(user, library, watch, cat):
    user.configure(poll_seconds=1)
    daemon = watch(library, prelude=SILENT_NETWORK_MOUNT)
    daemon.until(lambda: keywords(library / "cat2.jpg"))
    new = copy(cat(10), library)
    daemon.until(lambda: keywords(new) == {"Rex"})
