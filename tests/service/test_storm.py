from tests.conftest import User
from tests.photos import keywords, make_photo
from tests.service import storm


def test_kills_and_lost_events_give_the_result_of_one_clean_pass(user, tmp_path):
    card, calm = tmp_path / "card", User(tmp_path / "calm")
    for subject in ("cat", "coffee", "rocket", "astronaut", "coins"):
        for seed in range(16):
            tags = [subject] if seed % 5 == 0 and subject != "coins" else []
            make_photo(card / f"{seed:02}{subject}.jpg", subject, seed, tags)

    storm.weather(user, card, kills=4, seed=5)
    storm.tag_cleanly(calm, card)

    def written(someone):
        return {photo.name: keywords(photo, "hierarchicalSubject") for photo in someone.pictures.rglob("*.jpg")}

    assert storm.unprocessed(user) == 0
    assert storm.harmed(user, card) == []
    assert written(user) == written(calm)
    assert written(user)["01cat.jpg"] == {"Guessed|cat"}
