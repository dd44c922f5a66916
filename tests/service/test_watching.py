"""What the daemon notices."""

import shutil
import subprocess
import time

from tests.photos import give_tags, keywords, make_photo, sidecar
from tests.service.files import copy, sidecar_stamps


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
    assert keywords(rocket, "hierarchicalSubject") == {"Guessed|Launch"}
    assert before.items() <= sidecar_stamps(library).items()


def test_says_how_to_start_and_names_a_bad_photo_once(user, watch, cat):
    (user.pictures / "broken.jpg").write_text("not a photo")
    daemon = watch(user.pictures)
    daemon.until(lambda: f"Skipped: {user.pictures}/broken.jpg" in daemon.log)
    copy(cat(10), user.pictures)
    daemon.until(lambda: user.json("status")["photos"] == 2, every=0.3)
    daemon.settle()
    assert daemon.log.count("broken.jpg") == daemon.log.count("No photo has a tag yet") == 1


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


def test_follows_a_link_whose_drive_is_plugged_in_later(user, library, watch, cat, tmp_path):
    (library / "archive").symlink_to(tmp_path / "drive")
    daemon = watch(library).settle()
    cat(10).parent.rename(tmp_path / "drive")
    daemon.until(lambda: keywords(tmp_path / "drive/cat10.jpg") == {"Rex"})


def test_waits_for_a_stalled_copy_and_for_the_sidecars_of_an_import(user, library, watch, cat):
    daemon = watch(library).settle()
    first, slow = copy(cat(10), library / "import"), library / "import/slow.jpg"
    data = cat(11).read_bytes()
    with slow.open("wb", buffering=0) as file:
        file.write(data[: len(data) // 2])
        elsewhere = copy(cat(12), library / "other")
        daemon.until(lambda: keywords(elsewhere))
        daemon.until(lambda: daemon.status.activity == "waiting for files to finish arriving")
        assert not sidecar(first).exists() and not sidecar(slow).exists()
        give_tags(first, "Imported")
        file.write(data[len(data) // 2 :])
    daemon.until(lambda: "Rex" in keywords(slow))
    daemon.settle()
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
    with daemon.frozen():  # A drive goes all at once.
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


def test_watches_a_root_that_is_deleted_and_made_again(user, watch, cat, tmp_path):
    root = tmp_path / ".hidden/photos"
    copy(cat(10), root)
    daemon = watch(root).settle()
    with daemon.frozen():
        shutil.rmtree(root)
        copy(cat(11), root)
    daemon.settle()
    copy(cat(12), root)
    daemon.until(lambda: user.json("status")["photos"] == 2, every=0.3)


PATIENT_WITH_A_LOADED_MACHINE = "from smarttag.service import arrivals; arrivals.QUIET_SECONDS = 5"


def test_leaves_the_sidecars_of_a_slow_cp_n_to_it(user, library, watch, cat):
    """`cp -n` would skip a sidecar that we had created, and the import's tag would be lost."""
    daemon = watch(library, prelude=PATIENT_WITH_A_LOADED_MACHINE).settle()
    photos = [cat(seed) for seed in range(10, 18)]
    for photo in photos:
        give_tags(photo, "Imported")
    (library / "import").mkdir()
    for file in [*photos, *map(sidecar, photos)]:
        subprocess.run(["cp", "-n", file, library / "import"], check=True)
        time.sleep(0.3)
    daemon.settle()
    assert user.json("status")["tagged"] == 4 + len(photos)
    assert all("Imported" in keywords(library / "import" / photo.name) for photo in photos)


def test_finds_a_photo_whose_events_were_lost(user, library, watch, cat):
    daemon = watch(library).settle()
    photo = cat(10)
    daemon.overflow_events(library, meanwhile=lambda: copy(photo, library / "unseen"))
    daemon.until(lambda: keywords(library / "unseen/cat10.jpg"))
    later = copy(cat(11), library / "unseen")
    daemon.until(lambda: keywords(later))


KERNEL_REFUSES_A_WATCH = """
import ctypes, errno, pathlib
from watchdog.observers import inotify_c
from smarttag.service import watches
watches._LIMITS = pathlib.Path.home()
real = inotify_c.inotify_add_watch
def add_watch(descriptor, path, mask):
    if b"too-many" not in path or watches.inotify_limit() > 1:
        return real(descriptor, path, mask)
    ctypes.set_errno(errno.ENOSPC)
    return -1
inotify_c.inotify_add_watch = add_watch
"""


def test_scans_instead_when_the_watch_limit_is_reached(user, library, watch, cat):
    user.configure(poll_seconds=1)
    (user.home / "max_user_watches").write_text("1")
    daemon = watch(library, prelude=KERNEL_REFUSES_A_WATCH).settle()
    (library / "too-many").mkdir()
    (warning,) = daemon.until(lambda: daemon.status.warnings)
    assert "fs.inotify.max_user_watches" in warning
    new = copy(cat(10), library / "too-many")
    daemon.until(lambda: keywords(new) == {"Rex"})

    (user.home / "raised").write_text("1000")
    (user.home / "raised").replace(user.home / "max_user_watches")
    daemon.until(lambda: not daemon.status.warnings)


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


def test_watches_a_named_folder_that_is_hidden_in_another(user, library, watch, cat):
    first = copy(cat(10), library / ".private")
    daemon = watch(library, first.parent).settle()
    assert keywords(first) == {"Rex"}
    new = copy(cat(11), first.parent)
    daemon.until(lambda: keywords(new) == {"Rex"})


def test_watching_a_folder_ends_its_dry_run(user, library, watch):
    user.run("tag", "--dry-run", library)
    watch(library).settle()
    assert keywords(library / "cat2.jpg") == {"Rex"}
