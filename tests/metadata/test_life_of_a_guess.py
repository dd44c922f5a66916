"""What viewers and the user do to a guess, and what smarttag makes of it."""

import pytest

from smarttag_core.errors import PhotoError
from tests.metadata.photo import THREE_FIELDS, snapshot, spelled


@pytest.fixture
def guessed(photo):
    photo.edit(flat=["Mine"])
    photo.guess("Pets|Rex")
    return photo


def test_every_field_holds_the_users_tags_and_the_guess(guessed):
    assert guessed.fields() == spelled(["Mine", "Guessed|Pets|Rex"])
    assert guessed.read()[1:] == (("Mine",), ("Pets|Rex",), (), (), False)


def test_other_fields_are_written_only_where_they_exist(photo):
    photo.edit(microsoft=["Mine"], acdsee="")
    photo.guess("Rex")
    assert photo.value("microsoft") == ["Mine", "Guessed/Rex"]
    assert '<Category Assigned="0">Guessed<Category Assigned="1">Rex<' in photo.value("acdsee")
    assert photo.value("mediapro") is None


def test_bookkeeping_is_not_hidden_by_the_fields_that_smarttag_adds(photo):
    photo.edit(lightroom=["auto|dog"], flat=["dog"])
    photo.guess("dog")
    assert photo.value("digikam") == ["auto/dog", "Guessed/dog"]
    photo.guess()
    assert photo.value("flat") == ["dog"]


def test_nothing_to_say_touches_nothing(photo, tmp_path):
    assert photo.guess() == photo.write(remove=["Rex"]) == photo.undo() == []
    photo.edit(flat=["Pets|Rex"])
    before = snapshot(tmp_path)
    photo.write(guesses=["Pets", "pets|rex"], add=["Pets|Rex"])
    assert snapshot(tmp_path) == before


def test_the_same_guess_again_touches_nothing(guessed, tmp_path):
    guessed.edit(rating="4", microsoft=["Mine", "Guessed/Pets/Rex"])
    before = snapshot(tmp_path)
    guessed.guess("pets|rex")
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("field", THREE_FIELDS)
def test_a_tag_added_to_one_field_reaches_the_others(guessed, field):
    guessed.edit(**{field: [*guessed.value(field), "New"]})
    assert guessed.settle().tags == ("Mine", "New")
    assert all("New" in entries for entries in guessed.fields().values())


def test_copies_do_not_revive_a_tag_removed_from_one_field(guessed):
    guessed.edit(flat=["Rex"])
    assert guessed.settle().tags == ()
    assert guessed.fields() == spelled(["Guessed|Pets|Rex"])


def test_an_entry_that_smarttag_did_not_write_is_never_deleted_unasked(guessed):
    guessed.edit(lightroom=["Guessed|Pets|Rex"])
    assert guessed.settle().tags == ()
    assert guessed.fields() == spelled(["Guessed|Pets|Rex"]) | {"flat": ["Mine", "Rex"]}


def test_a_dropped_field_is_no_removal(guessed):
    guessed.edit(lightroom=None, digikam=None)
    assert guessed.settle()[1:3] == (("Mine",), ("Pets|Rex",))
    assert guessed.fields() == spelled(["Mine", "Guessed|Pets|Rex"])


@pytest.mark.parametrize("field", THREE_FIELDS)
def test_a_guess_removed_from_one_field_is_dismissed_for_good(guessed, field):
    guessed.edit(**{field: ["Mine"]})
    guessed.guess("Pets|Rex")
    assert guessed.read()[1:] == (("Mine",), (), (), ("Pets|Rex",), False)
    assert guessed.fields() == spelled(["Mine"])


@pytest.mark.parametrize("kept", [[], ["Guessed|Pets|Rex"]])
def test_assigning_the_real_tag_confirms(guessed, kept):
    guessed.assign("Mine", *kept, "Pets|Rex")
    assert guessed.settle()[1:] == (("Mine", "Pets|Rex"), (), (), (), True)
    assert guessed.fields() == spelled(["Mine", "Pets|Rex"])


def test_accept_remove_reject_and_unreject(guessed):
    guessed.write(add=["Pets|Rex"])
    assert guessed.fields() == spelled(["Mine", "Pets|Rex"])
    guessed.write(remove=["pets|rex", "Mine"], reject=["Pets|Rex"])
    guessed.guess("Pets|Rex")
    assert guessed.fields() == {name: [] for name in THREE_FIELDS}
    assert guessed.read()[1:4] == ((), (), ("Pets|Rex",))
    guessed.write(unreject=["Pets|Rex"], guesses=["Pets|Rex"])
    assert guessed.read()[1:4] == ((), ("Pets|Rex",), ())


def test_assigning_a_rejected_tag_ends_the_rejection(guessed):
    guessed.write(reject=["Pets|Rex"])
    guessed.assign("Mine", "Pets|Rex")
    assert guessed.settle()[1:4] == (("Mine", "Pets|Rex"), (), ())


def test_levels_that_darktable_copies_are_no_examples_and_go_with_the_guess(guessed):
    guessed.edit(flat=["Guessed", "Mine", "Pets", "Rex"])
    assert guessed.settle()[1:] == (("Mine",), ("Pets|Rex",), (), (), False)
    guessed.guess()
    assert guessed.fields() == spelled(["Mine"])


def test_a_level_that_the_user_adds_is_theirs(guessed):
    guessed.edit(flat=["Mine", "Rex", "Pets"])
    guessed.guess()
    assert guessed.read().tags == ("Mine", "Pets")


def test_a_flattened_guess_is_no_example(guessed):
    guessed.assign("Mine", "Guessed", "Pets", "Rex")
    assert guessed.settle().tags == ("Mine",)


@pytest.mark.parametrize("ending", [{"guesses": []}, {"reject": ["Pets|Rex"]}])
def test_a_former_guess_written_back_is_removed_again(guessed, ending):
    guessed.write(**ending)
    guessed.assign("Mine", "Guessed|Pets|Rex")
    assert guessed.settle()[1:3] == (("Mine",), ())
    assert guessed.fields() == spelled(["Mine"])


def test_a_flat_keyword_that_may_be_a_withdrawn_guess_is_neither_learned_nor_deleted(guessed):
    guessed.guess()
    guessed.edit(flat=["Mine", "Rex"])
    guessed.guess("Beach")
    assert guessed.read().tags == ("Mine",)
    guessed.undo()
    assert guessed.value("flat") == ["Mine", "Rex"]


def test_a_guess_is_known_by_its_root_when_the_record_is_lost(photo):
    photo.edit(lightroom=["Mine", "Guessed|Pets|Rex"], flat=["Mine", "Guessed", "Pets", "Rex"])
    assert photo.read()[1:3] == (("Mine",), ("Pets|Rex",))
    photo.undo()
    assert photo.fields() == spelled(["Mine"])


@pytest.mark.parametrize("embedded", [False, True])
def test_a_branch_that_smarttag_did_not_write_is_never_withdrawn_unasked(photo, embedded):
    (photo.embed_tags if embedded else photo.assign)("Guessed|1950s", "Guessed|Rome")
    photo.guess("Rex")
    photo.guess()
    assert photo.fields() == spelled(["Guessed|1950s", "Guessed|Rome"])
    photo.write(reject=["Rome"])
    assert photo.settle()[1:4] == ((), ("1950s",), ("Rome",))


def test_a_slash_stays_text_after_digikam_made_it_a_level(photo):
    photo.edit(flat=["AC/DC"])
    photo.guess("24/7")
    photo.assign("AC|DC", "Guessed|24|7")
    assert photo.settle()[1:3] == (("AC/DC",), ("24/7",))
    photo.undo()
    assert photo.read().tags == ("AC/DC",)
    assert not {"7", "24/7"} & set(photo.value("flat"))


def test_the_pieces_of_a_guess_that_darktable_cut_are_no_examples(photo):
    photo.guess("Paris, France")
    photo.edit(lightroom=["Guessed|Paris", " France"], flat=["Guessed", "Paris", " France"])
    assert photo.settle()[1:3] == ((), ("Paris, France",))
    photo.undo()
    assert photo.fields() == {name: [] for name in THREE_FIELDS}


def test_a_change_of_letter_case_is_followed(guessed):
    guessed.edit(flat=["MINE", "Rex"])
    assert guessed.settle().tags == ("MINE",)


@pytest.mark.parametrize(("root", "entry"), [("", "Pets|Rex"), ("AI|Maybe", "AI|Maybe|Pets|Rex")])
def test_a_changed_root_moves_the_guess(guessed, root, entry):
    guessed.configure(guess_root=root)
    assert guessed.settle()[1:] == (("Mine",), ("Pets|Rex",), (), (), True)
    assert guessed.fields() == spelled(["Mine", entry])
    guessed.configure(guess_root="Guessed")
    guessed.settle()
    guessed.assign("Mine", "Guessed|Pets|Rex", entry)  # digiKam never drops a tag.
    assert guessed.settle()[1:3] == (("Mine",), ("Pets|Rex",))


def test_a_plain_guess_written_back_after_undo_is_no_example(photo):
    photo.configure(guess_root="")
    photo.edit(flat=["Mine"])
    photo.guess("Rex")
    photo.undo()
    assert photo.fields() == spelled(["Mine"])
    photo.assign("Mine", "Rex")
    assert photo.settle().tags == ("Mine",)


@pytest.mark.parametrize(("tag", "cause"), [("a\x01", "U\\+0001"), ("\udce9", "U\\+DCE9"), ("guessed|Rex", "kept for")])
def test_a_tag_that_cannot_be_written_is_refused(photo, tag, cause):
    with pytest.raises(PhotoError, match=f"^IMG.jpg .*{cause}"):
        photo.write(add=[tag])
    assert photo.sidecars == []


def test_a_dropped_field_is_no_removal_of_the_only_tag(photo):
    photo.write(add=["Prague"])
    photo.edit(lightroom=None)
    assert photo.settle().tags == ("Prague",)
    assert photo.fields() == spelled(["Prague"])


def test_rejecting_a_parent_ends_the_guess_of_its_child(guessed):
    guessed.write(reject=["Pets"])
    assert guessed.fields() == spelled(["Mine"])
