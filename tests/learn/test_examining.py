"""Evaluating, auditing, grouping and finding look-alikes."""

import pytest

from smarttag_core.errors import SmarttagError
from smarttag_core.learn.audit import pruning, som
from smarttag_core.learn.audit.suspects import suspects
from smarttag_core.learn.evaluation import evaluate
from smarttag_core.learn.evidence.recogniser import Evidence
from smarttag_core.learn.groups import groups
from smarttag_core.learn.similar import similar
from tests.learn.libraries import START, look, outing, shots

TAGGED = [picture for subject in range(1, 9) for picture in shots(subject, 10, tagged=10)]


def test_evaluation_tells_the_tags_that_can_be_learned_from_one_that_cannot():
    whim = [each._replace(time_is_mtime=True, time=START) for each in outing(5000, 0, 10, lambda _: ["whim"])]
    result = evaluate(TAGGED + whim, Evidence, 0.5)
    assert {score.tag: score.recall for score in result.tags if score.recall < 1}.keys() == {"whim"}
    assert result.needs_examples == ["whim"]
    assert result.precision == 1


@pytest.mark.parametrize("alike_in", ["time", "looks"])
def test_a_burst_does_not_give_itself_away(alike_in):
    burst = [
        each._replace(time=START + nth, time_is_mtime=False)
        if alike_in == "time"
        else each._replace(descriptor=look(9, seed=nth, scatter=0.05))
        for nth, each in enumerate(shots(9, tagged=6))
    ]
    (score,) = (score for score in evaluate(TAGGED + burst, Evidence, 0.5).tags if score.tag == "subject 9")
    assert (score.examples, score.right, score.missed) == (6, 0, 0)
    with pytest.raises(SmarttagError, match="nothing to hide"):
        evaluate(burst, Evidence, 0.5)


@pytest.mark.parametrize("outliers", [pruning.outliers, som.outliers])
def test_the_audit_names_a_mistagged_example_and_what_it_looks_like(outliers):
    assert suspects(TAGGED, outliers) == []
    mistagged = [TAGGED[0]._replace(tags=frozenset(["subject 2"])), *TAGGED[1:]]
    (suspect,) = suspects(mistagged, outliers)
    assert (suspect.picture, suspect.tag, suspect.looks_like) == (100, "subject 2", "subject 1")


def test_groups_are_the_subjects_largest_first():
    pictures = shots(1, 4) + shots(2, 9) + outing(5000, 0, 30)
    assert list(map(sorted, groups(pictures, 5))) == [list(range(200, 209)), list(range(100, 104))]


def test_the_most_similar_are_the_other_shots_of_the_subject():
    assert sorted(picture for picture, _ in similar(TAGGED[0], TAGGED, 9)) == list(range(101, 110))


def test_evaluation_reports_each_tagged_picture_as_done():
    reports = []
    evaluate(TAGGED + shots(9, tagged=0), Evidence, 0.5, lambda *report: reports.append(report))
    assert reports == [(done, 80) for done in range(1, 81)]
