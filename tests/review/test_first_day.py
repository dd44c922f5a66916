"""A library with no tags, and the status view, in Chromium."""

from playwright.sync_api import expect

from tests.photos import make_photo
from tests.review.screen import button, enter, press, tile, wait_for_sidecar, written


def test_from_an_empty_catalogue_to_a_named_group(user, serve, visit):
    cats = [make_photo(user.pictures / f"cat{seed}.jpg", "cat", seed) for seed in range(5)]
    others = [make_photo(user.pictures / f"{subject}.jpg", subject) for subject in ("rocket", "coins", "coffee")]
    page = visit(serve())

    expect(page.get_by_text("smarttag knows no photos in ~/Pictures")).to_be_visible()
    button(page, "Look for photos").click()
    expect(page.get_by_role("region", name="Group 1")).to_be_visible()
    press(page, "1")
    page.get_by_role("link", name="Name a group").click()
    group = page.get_by_role("region", name="Group 1")
    expect(group).to_contain_text("5 photos")

    button(group, "cat4.jpg").click()
    group.get_by_role("combobox", name="Name this group").click()
    enter(page, "Wrong")
    button(page, "Undo").click()
    group.get_by_role("combobox", name="Name this group").click()
    enter(page, "Pets|Rex")

    for cat in cats[:4]:
        wait_for_sidecar(cat, "Pets|Rex")
    group.get_by_role("link", name="Check its guesses").click()
    expect(tile(page, "cat4")).to_be_visible()
    wait_for_sidecar(cats[4], "Guessed|Pets|Rex")
    assert not any(map(written, others))


def test_status_pauses_retrains_and_outlives_the_catalogue(user, library, serve, visit):
    (library / "broken.jpg").write_bytes(b"not a photo")
    user.run("tag", library)
    served = serve()
    page = visit(served, "#status")
    figures = page.get_by_role("definition")
    expect(figures.nth(1)).to_have_text("4")
    expect(page.get_by_text("~/Pictures/broken.jpg: ")).to_be_visible()

    button(page, "Pause").click()
    expect(page.get_by_role("link", name="Paused")).to_be_visible()
    trained = served.api("status").json["last_training"]
    button(page, "Retrain").click()
    expect(page.get_by_role("status")).to_contain_text("when you resume")
    assert user.json("status")["daemon"]["paused"]
    assert served.api("status").json["last_training"] == trained
    button(page, "Resume").click()
    expect(button(page, "Pause")).to_be_focused()
    served.settle()
    assert served.api("status").json["last_training"] > trained

    with page.expect_response("**/farewell") as farewell:
        page.evaluate("dispatchEvent(new Event('pagehide'))")
    assert farewell.value.status == 200

    with page.expect_event("load"):
        user.locations.data.rename(user.home / "set aside")
    expect(figures.first).to_have_text("0")
