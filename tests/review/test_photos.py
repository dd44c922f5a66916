"""Browsing and tagging in Chromium."""

import os
import re
import shutil

from playwright.sync_api import expect

from tests.photos import make_photo
from tests.review.screen import SHOWN_REX, THEN, at_cursor, button, enter, press, tile, wait_for_sidecar, written


def test_browse_by_folder_and_tag_and_edit_tags_with_completion(user, library, serve, visit):
    trip = make_photo(library / "2024/Trip/stars.jpg", "stars")
    user.run("tag", library)
    page = visit(serve(), "#photos")
    sidebar = page.get_by_role("navigation", name="Folders and tags")
    expect(page.get_by_role("option")).to_have_count(13)

    sidebar.get_by_role("link", name="Pets").click()
    expect(page.get_by_role("option")).to_have_count(4)
    expect(tile(page, "cat2")).to_have_accessible_name(f"cat2.jpg; guesses: {SHOWN_REX}")
    sidebar.get_by_role("link", name="2024").click()
    sidebar.get_by_role("link", name="Trip").click()
    expect(page.get_by_role("heading", name="Trip")).to_be_visible()
    tile(page, "stars").click()

    viewer = page.get_by_role("dialog", name="stars.jpg")
    expect(viewer.get_by_role("img", name="stars.jpg")).not_to_have_js_property("naturalWidth", 0)
    press(page, "t", "r", "e")
    expect(viewer.get_by_role("option")).to_have_text([re.compile(SHOWN_REX)])
    press(page, "ArrowDown", "Enter")
    enter(page, "Night | Sky ")
    wait_for_sidecar(trip, "Pets|Rex", "Night|Sky")

    button(viewer, f"Remove {SHOWN_REX}").click()
    expect(viewer.get_by_role("list", name="Your tags")).to_have_text(f"Night{THEN}Sky")
    assert "Pets|Rex" not in written(trip)
    press(page, "u")
    expect(button(viewer, f"Remove {SHOWN_REX}")).to_be_visible()
    assert written(trip) == {"Pets|Rex", "Night|Sky"}


def test_guess_now_writes_what_a_dry_run_left(user, library, serve, visit):
    user.run("tag", "--dry-run", library)
    page = visit(serve(), "#photos")
    tile(page, "cat2").click()
    expect(page.get_by_role("dialog")).to_contain_text("Not in the sidecar")

    press(page, "g")
    wait_for_sidecar(library / "cat2.jpg", "Guessed|Pets|Rex")
    expect(page.get_by_role("dialog")).not_to_contain_text("Not in the sidecar")
    assert written(library / "cat3.jpg") == set()


def test_names_are_shown_as_text(user, serve, visit):
    tag, name = "<script>document.title='run'</script>", "<img src=x onerror=alert(1)>.jpg"
    folder = user.pictures / os.fsdecode(b"<b>50% #1 & caf\xe9?")
    first = make_photo(folder / name, "cat")
    copy = shutil.copy(first, folder / "copy.jpg")
    user.run("tag", user.pictures)
    page = visit(serve(folder), "#photos")

    page.get_by_role("link", name="<b>50% #1 & caf").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("<b>50% #1 & caf")
    assert at_cursor(page) == name
    press(page, "t")
    enter(page, tag)
    expect(tile(page, name)).to_have_text(tag)
    press(page, "1")
    expect(page.get_by_role("heading", level=1)).to_have_text(tag)
    tile(page, "copy").click()
    expect(page.get_by_role("dialog").get_by_role("group", name=tag).get_by_alt_text(name)).to_be_visible()
    press(page, "a")

    wait_for_sidecar(copy, tag)
    expect(page.locator("body script, body b, [onerror]")).to_have_count(0)
    assert page.title() == "Guesses · smarttag"


def test_a_long_list_is_drawn_in_part_and_tagged_whole(user, serve, visit):
    first = make_photo(user.pictures / "000.jpg", "coins")
    photos = [first, *(shutil.copy(first, user.pictures / f"{number:03}.jpg") for number in range(1, 520))]
    user.run("tag", user.pictures)
    user.run("pause")
    page = visit(serve(), "#photos")
    expect(tile(page, "000")).to_be_visible()

    press(page, "End")
    expect(tile(page, "519")).to_be_in_viewport()
    expect(tile(page, "519")).to_have_attribute("aria-posinset", "520")
    expect(tile(page, "519").locator("img")).not_to_have_js_property("naturalWidth", 0)
    assert page.get_by_role("option").count() < 50

    press(page, "ArrowLeft", "Shift+Home", "t")
    enter(page, "Money")
    wait_for_sidecar(photos[518], "Money")
    expect(page.get_by_role("status")).not_to_contain_text("Saving")
    assert [written(photo) for photo in photos] == [{"Money"}] * 519 + [set()]
