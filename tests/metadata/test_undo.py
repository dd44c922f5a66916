import pytest

from tests.metadata.photo import spelled


def test_a_sidecar_that_smarttag_made_is_removed(photo, tmp_path):
    photo.embed_tags("Mine")
    photo.guess("Rex")
    photo.guess("Beach")
    assert photo.undo() == []
    assert list(tmp_path.iterdir()) == [photo.path]


@pytest.mark.parametrize(
    "change",
    [
        lambda photo: photo.edit(rating="5"),
        lambda photo: photo.write(add=["Beach"]),
        lambda photo: photo.write(reject=["Beach"]),
        lambda photo: (photo.edit(history="3"), photo.guess("Rex", "Beach")),
    ],
)
def test_it_stays_once_changed_or_holding_a_decision(photo, change):
    photo.embed_tags("Mine")
    photo.guess("Rex")
    change(photo)
    before = photo.read()
    assert photo.undo() == [photo.long]
    assert photo.read() == before._replace(guesses=())
    assert "Mine" in photo.value("flat")


def test_a_foreign_sidecar_gets_its_old_fields_back(photo):
    photo.edit(flat=["Mine"], lightroom=[])
    photo.guess("Rex")
    photo.undo()
    assert photo.fields() == {"flat": ["Mine"], "lightroom": [], "digikam": None}
    assert "smarttag" not in photo.long.read_text()


def test_the_users_tag_of_the_same_name_stays(photo):
    photo.assign("People|Rex")
    photo.guess("Pets|Rex")
    photo.undo(["Pets|Rex", "People|Rex"])
    assert photo.fields() == spelled(["People|Rex"])


def test_only_the_named_tags_and_their_children_go(photo):
    photo.guess("Pets|Rex", "Beach", "Petsitter")
    photo.undo(["pets"])
    assert photo.read().guesses == ("Beach", "Petsitter")


def test_every_field_that_a_viewer_filled_is_cleared(photo):
    photo.guess("Rex")
    categories = (
        '<Categories><Category Assigned="0">Guessed<Category Assigned="1">Rex</Category></Category></Categories>'
    )
    photo.edit(microsoft=["Guessed/Rex"], mediapro=["Guessed|Rex"], acdsee=categories)
    photo.undo()
    assert not any(photo.value(name) for name in ("flat", "lightroom", "digikam", "microsoft", "mediapro", "acdsee"))


def test_an_undone_guess_can_be_written_again(photo):
    photo.edit(flat=["Mine"])
    photo.guess("Rex")
    photo.edit(rating="2")
    photo.undo()
    photo.guess("Rex")
    assert photo.read().guesses == ("Rex",)
