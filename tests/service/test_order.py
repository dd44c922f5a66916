"""What is done first, and what is not done again."""

import random
import shutil

from PIL import Image

from smarttag.service.arrivals import FEW_FILES, Arrivals
from smarttag.service.scanner import Scanner
from smarttag_core.catalogue.queue import Selection
from smarttag_core.catalogue.rows import Step
from smarttag_core.gallery.backlog import Backlog
from tests.photos import give_tags, keywords, make_photo
from tests.service.files import copy, distinct_copies


def test_a_dropped_photo_goes_ahead_of_a_backlog(user, library, watch, cat):
    user.configure(workers=1)
    daemon = watch(library).settle()
    distinct_copies(make_photo(user.home / "bricks.jpg", "bricks"), library / "backlog", 1500)
    daemon.until(lambda: daemon.status.activity.startswith("describing"))
    new = copy(cat(10), library)
    daemon.until(lambda: keywords(new) == {"Rex"})
    assert user.json("status")["queue"]["describe"] > 0
    assert len(daemon.workers()) == 1


def test_a_dropped_photo_is_urgent_amid_the_events_of_our_own_writes(user, library):
    with user.gallery() as gallery:
        arrivals = Arrivals(on_start=lambda: None)
        scanner = Scanner(gallery.settings, user.locations, arrivals, lambda: None, lambda _: None)
        scanner.set_roots({library: True}, are_scanned=True)
        for number in range(2 * FEW_FILES):
            scanner.look_at_file(library / f"backlog/{number}.jpg.xmp", has_arrived=False)
        arrivals.file_came(library / "cat2.jpg", is_open=False)
        scanner.look_at_file(library / "cat2.jpg", has_arrived=True)
        scanner.do_round()
        urgent = gallery.space.catalogue.queue.next(Step.READ, Selection(urgent_only=True), 9)
    assert [photo.path for photo in urgent] == [library / "cat2.jpg"]


def test_a_first_scan_learns_before_it_guesses(user, library):
    for photo in library.glob("cat[01].jpg*"):
        (library / "last").mkdir(exist_ok=True)
        photo.rename(library / "last" / photo.name)
    stages = []
    with user.gallery() as gallery:
        backlog = Backlog(gallery)
        backlog.scan_changes({library / "cat2.jpg": True}, {})
        backlog.scan_root(library)
        backlog.work(
            [library],
            on_progress=lambda progress: stages.append(progress.stage),
            should_stop=lambda: "guessing" in stages,
        )
        (urgent,) = gallery.show(library / "cat2.jpg")
    assert [guess.tag for guess in urgent.guesses] == ["Pets|Rex"]


def test_an_urgent_photo_keeps_its_guess_while_a_rebuilt_catalogue_has_no_examples(user, library):
    user.run("tag", library)
    shutil.rmtree(user.locations.data)
    with user.gallery() as gallery:
        backlog = Backlog(gallery)
        backlog.scan_changes({library / "cat2.jpg": True}, {})
        backlog.work([library], urgent_only=True)
    assert keywords(library / "cat2.jpg") == {"Rex"}


def test_a_changed_tag_does_not_revisit_the_whole_library(user):
    user.configure(describer="colour", suggest_only=True)
    chance, photos = random.Random(0), [user.pictures / f"{number}.png" for number in range(1500)]
    for photo in photos:
        Image.frombytes("RGB", (2, 2), chance.randbytes(12)).resize((32, 32)).save(photo)
    give_tags(photos[0], "First")
    with user.gallery() as gallery:
        gallery.tag(user.pictures)
        give_tags(photos[1], "Second")
        backlog = Backlog(gallery)
        backlog.scan_changes({photos[1]: True}, {})
        done = backlog.work([user.pictures])
    assert done["decoded"] == 0
    assert 1 < done["guessing"] < len(photos) * 2 / 3
