import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smarttag_core.capture import Place
from smarttag_core.learn.evidence import index
from smarttag_core.learn.evidence.network import WEIGHTS, Network
from smarttag_core.learn.evidence.recogniser import Evidence
from smarttag_core.learn.evidence.weighing import gather
from smarttag_core.learn.timeline import DAY
from tests.learn.libraries import START, confidences, guessed, learned, look, outing, shots

STRANGERS = [picture for subject in range(20, 40) for picture in shots(subject)]
RETRAINED = """
from tests.learn.test_evidence import *
pictures = STRANGERS + trips()
print(sorted((pair, round(sure, 3)) for pair, sure in confidences(learned(Evidence, pictures), pictures).items()))
"""


def trips(with_times=True):
    """Six, each with its name on every other picture."""
    pictures = [
        picture
        for trip in range(6)
        for picture in outing(
            10_000 + 100 * trip, 200 * trip, 21, lambda nth, trip=trip: [f"trip {trip}"][nth % 2 :], Place(trip, trip)
        )
    ]
    return pictures if with_times else [each._replace(time=START, time_is_mtime=True, place=None) for each in pictures]


def test_the_weights_are_for_exactly_the_signals_that_are_gathered():
    pairs = learned(Evidence, trips()).candidates([10_001])
    assert set(gather(pairs)) == set(Network.from_json(WEIGHTS.read_text()).names)


@pytest.mark.parametrize("examples", [1, 2, 4])
def test_a_single_tag_reaches_its_subject_and_no_other(examples):
    pictures = shots(1, tagged=examples) + STRANGERS
    assert guessed(learned(Evidence, pictures), pictures) == {(100 + nth, "subject 1") for nth in range(examples, 6)}


def test_a_new_tag_spreads_through_pictures_that_carry_others():
    pictures = [picture._replace(tags=frozenset(["old"])) for picture in shots(1, 12) + STRANGERS]
    pictures[:4] = [picture._replace(tags=picture.tags | {"new"}) for picture in pictures[:4]]
    assert guessed(learned(Evidence, pictures), pictures) == {(100 + nth, "new") for nth in range(4, 12)}


def test_a_trips_name_spreads_within_it_and_gives_its_reasons():
    pictures = trips()
    model = learned(Evidence, pictures)
    assert guessed(model, pictures) == {(each.id, f"trip {each.id // 100 - 100}") for each in pictures if not each.tags}
    assert model.guess([pictures[1]])[0][0].seconds_apart == 240


def test_a_trips_name_stays_off_a_look_alike_years_later():
    beach = [each._replace(descriptor=look(1, seed=each.id)) if each.id < 10_008 else each for each in trips()]
    later = [each._replace(descriptor=look(1, seed=each.id)) for each in outing(500, 2000, 6, place=Place(40, 40))]
    assert guessed(learned(Evidence, beach + later), later) == set()


def test_pictures_that_share_a_copy_time_lend_each_other_nothing():
    pictures = trips(with_times=False)
    assert guessed(learned(Evidence, pictures), pictures) == set()


def test_file_times_count_once_the_library_shows_that_they_follow_its_subjects():
    pictures = [each._replace(time=START + each.id // 100 * DAY + each.id % 100 * 60) for each in STRANGERS]
    pictures[0] = pictures[0]._replace(tags=frozenset(["first"]))
    assert learned(Evidence, pictures).candidates([2001]).seconds_apart.tolist() == [60]


def test_rejections_push_a_tag_off_a_look_alike_subject_and_leave_its_own():
    own, cousins = shots(1, 12, tagged=4), shots(2, 12, like=(1, 1, 1))
    model = learned(Evidence, own + cousins + STRANGERS)
    before = confidences(model, cousins[3:])
    affected = model.learn([each._replace(rejected=frozenset(["subject 1"])) for each in cousins[:3]])
    assert affected >= {each.id for each in cousins}
    assert sum(confidences(model, cousins[3:]).values()) < sum(before.values()) / 2
    assert guessed(model, own + cousins) == {(each.id, "subject 1") for each in own[4:]}


def test_a_rejection_raises_no_confidence_and_takes_its_twin_along():
    own = shots(1, 12, tagged=4)
    twin = own[4]._replace(id=999, descriptor=look(1, seed=4, scatter=0.6))
    pictures = [*own, twin, *STRANGERS]
    model = learned(Evidence, pictures)
    before = confidences(model, pictures)
    model.learn([own[4]._replace(rejected=frozenset(["subject 1"]))])
    assert all(confidence <= before[pair] for pair, confidence in confidences(model, pictures).items())
    assert guessed(model, pictures) == {(each.id, "subject 1") for each in own[5:]}


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 23), st.sets(st.sampled_from("abc"), max_size=2) | st.none()), max_size=30))
def test_any_history_resumes_from_what_was_saved(history):
    pool = [picture for subject in range(1, 5) for picture in shots(subject)]
    model, present, saved = Evidence([], {}), {}, {}
    for at, tags in history:
        picture = pool[at]._replace(tags=frozenset(tags or ()))
        if tags is None:
            present.pop(picture.id, None)
            model.learn([], [picture.id])
        else:
            present[picture.id] = picture
            model.learn([picture])
        saved = {name: part for name, part in (saved | model.unsaved()).items() if part}
    pictures = list(present.values())
    assert saved.keys() == {tag for picture in pictures for tag in picture.tags}
    assert confidences(Evidence(pictures, saved), pictures) == pytest.approx(confidences(model, pictures), abs=1e-3)


def test_a_large_library_finds_the_same_through_cells_and_revisits_only_a_part(monkeypatch):
    monkeypatch.setattr(index, "EXACT_LIMIT", 500)
    pictures = [picture for subject in range(1, 401) for picture in shots(subject, tagged=2 * (subject % 2))]
    model = learned(Evidence, pictures)
    expected = {(each.id, f"subject {each.id // 100}") for each in pictures if each.id // 100 % 2 and not each.tags}
    assert guessed(model, pictures) == expected
    resumed, lesson = Evidence(pictures, model.unsaved()), shots(2, tagged=2)
    affected = resumed.learn(lesson[:2], removed=[105])
    assert {each.id for each in lesson} <= affected
    assert len(affected) < len(pictures) / 2
    assert guessed(resumed, lesson) == {(each.id, "subject 2") for each in lesson[2:]}


def test_the_order_of_a_set_of_tags_changes_nothing():
    def run(seed):
        return subprocess.check_output([sys.executable, "-c", RETRAINED], env=os.environ | {"PYTHONHASHSEED": seed})

    assert run("1") == run("2") != b"[]\n"
