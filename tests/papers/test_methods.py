"""Each of the papers' methods, through the gallery and the command, on real pictures."""

import numpy as np
import pytest
from PIL import Image

from smarttag_core.describe.describer import Models
from smarttag_core.descriptor import Descriptor
from smarttag_core.learn.papers.verification import ENOUGH_AGREEING, agreeing_keypoints
from smarttag_core.methods import DESCRIBERS
from tests.conftest import MODEL_CACHE
from tests.photos import SUBJECTS, keywords, make_photo, view

PAIRINGS = [
    *((name, "vocabulary-tree" if method.local else "evidence") for name, method in DESCRIBERS.items()),
    ("surf", "bag-of-words"),
    ("surf", "single-guess"),
]
TEXTURE_ONLY = ("cooccurrence", "cooccurrence-statistics", "lbp")
"""These can take a subject that was never taught for one that was."""


def describer(name):
    kind, models = DESCRIBERS[name].load(), Models(MODEL_CACHE)
    kind.prepare(models)
    return kind(models)


@pytest.mark.parametrize(("name", "recogniser"), PAIRINGS)
def test_tags_reach_other_views_of_their_subject_and_no_rival(user, name, recogniser):
    taught = ("astronaut", "motorcycle", "coffee")
    photos = {
        make_photo(
            user.pictures / f"{subject}{seed}.jpg", subject, seed, [subject] * (subject in taught and seed < 3)
        ): subject
        for subject in SUBJECTS
        for seed in range(5 if subject in taught else 3)
    }
    user.configure(describer=name, recogniser=recogniser)
    with user.gallery() as gallery:
        summary = gallery.tag(user.pictures)
        assert gallery.similar(user.pictures / "astronaut0.jpg", 1)[0].path.name.startswith("astronaut")
        gallery.add("Kept", user.pictures / "cat0.jpg", user.pictures / "coins0.jpg")
        gallery.tag(user.pictures, dry_run=True)
        assert {score.tag for score in gallery.evaluate().tags} == {*taught, "Kept"}
    assert summary.problems == []
    assert summary.guesses >= 3
    judged = taught if name in TEXTURE_ONLY else SUBJECTS
    assert all(keywords(photo) <= {subject, "Kept"} for photo, subject in photos.items() if subject in judged)


@pytest.mark.parametrize("name", DESCRIBERS)
def test_blank_and_tiny_pictures_are_described_and_survive_storage(name):
    describing = describer(name)
    for size in (1, 1), (3, 200), (64, 48):
        stored = Descriptor.from_bytes(describing.describe(Image.new("RGB", size, "grey")).to_bytes())
        assert np.isfinite(stored.vectors).all()
        assert DESCRIBERS[name].local or np.linalg.norm(stored.vectors) == pytest.approx(1, abs=0.02)
        assert (stored.points is not None) == DESCRIBERS[name].local


@pytest.mark.parametrize("name", ["sift", "surf", "mser"])
def test_geometry_confirms_a_turned_and_shrunk_view_but_no_other_subject(name):
    describe, original = describer(name).describe, view("motorcycle")
    turned = describe(original.rotate(60, Image.Resampling.BICUBIC, expand=True).resize((420, 470)))
    assert agreeing_keypoints(describe(original), turned) > ENOUGH_AGREEING
    assert agreeing_keypoints(describe(view("astronaut")), turned) < ENOUGH_AGREEING


def test_changing_the_describer_describes_again_and_loses_no_decision(user, library):
    user.run("tag", library)
    user.run("reject", "Rex", library / "cat3.jpg")
    user.run("accept", "Rex", library / "cat2.jpg")
    user.configure(describer="sift", recogniser="vocabulary-tree")
    assert user.json("tag", library)["described"] == 12
    accepted, rejected = user.json("show", library / "cat2.jpg", library / "cat3.jpg")
    assert (accepted["tags"], rejected["rejected"], rejected["guesses"]) == (["Pets|Rex"], ["Pets|Rex"], [])


def test_audit_similar_and_evaluate_as_commands(user):
    for subject in ("cat", "coffee", "rocket"):
        for seed in range(6):
            make_photo(user.pictures / f"{subject}{seed}.jpg", subject, seed, [subject])
    mistagged = make_photo(user.pictures / "odd.jpg", "cat", 9, ["coffee"])
    user.run("tag", "--dry-run", user.pictures)
    before = {file: file.read_bytes() for file in user.pictures.iterdir()}
    assert [(found["path"], found["looks_like"]) for found in user.json("audit")] == [(str(mistagged), "cat")]
    outsider = make_photo(user.home / "outside.jpg", "rocket", 9)
    assert all("rocket" in found["path"] for found in user.json("similar", outsider)[:6])
    assert "Overall: precision" in user.run("evaluate", "--plot", user.home / "curves.png").stdout
    assert Image.open(user.home / "curves.png").format == "PNG"
    assert {file: file.read_bytes() for file in user.pictures.iterdir()} == before
