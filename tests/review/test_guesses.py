"""Checking guesses in Chromium."""

import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.photos import make_photo
from tests.review.screen import SHOWN_REX, at_cursor, button, enter, press, tile, wait_for_sidecar, written

REX, GUESSED_REX = "Pets|Rex", "Guessed|Pets|Rex"
OF_REX = "#guesses?tag=Pets|Rex"


@pytest.fixture
def served(user, library, serve):
    user.run("tag", library)
    return serve()


def test_accept_reject_and_undo_by_keyboard_alone(user, library, served, visit):
    page = visit(served)
    expect(page.get_by_role("listbox", name="Guesses of Coffee")).to_be_focused()
    press(page, "j")
    expect(page.get_by_role("listbox", name=f"Guesses of {SHOWN_REX}").get_by_role("option")).to_have_count(2)

    accepted = library / at_cursor(page)
    press(page, "a")
    rejected = library / at_cursor(page)
    press(page, "r")
    expect(tile(page, accepted.name)).to_have_accessible_name(f"{accepted.name}, Accepted")
    expect(tile(page, rejected.name)).to_have_accessible_name(f"{rejected.name}, Rejected")
    wait_for_sidecar(accepted, REX)
    wait_for_sidecar(rejected)
    served.settle()
    assert user.json("show", rejected)[0]["rejected"] == [REX]
    expect(page.get_by_role("option")).to_have_count(2)

    press(page, "u", "Control+z")
    expect(page.get_by_role("status")).to_have_text(f"Undone: Accepted “{SHOWN_REX}” on 1 photo")
    assert at_cursor(page) == accepted.name
    expect(button(page, "Undo")).to_be_disabled()
    wait_for_sidecar(accepted, GUESSED_REX)
    wait_for_sidecar(rejected, GUESSED_REX)

    press(page, "Shift+A")
    wait_for_sidecar(accepted, REX)
    wait_for_sidecar(rejected, REX)
    assert written(library / "coffee2.jpg") == {"Guessed|Coffee"}


def test_the_mouse_judges_one_or_a_selection_and_the_rest_leaves_verdicts_alone(user, library, serve, visit):
    for seed in (4, 5):
        make_photo(library / f"cat{seed}.jpg", "cat", seed)
    user.run("tag", library)
    user.run("pause")  # Learning from the rejection could withdraw the other guesses.
    page = visit(serve(), OF_REX)

    tile(page, "cat2").get_by_title("Reject").click()
    tile(page, "cat3").click(modifiers=["Control"])
    tile(page, "cat4").click()
    button(page, "Reject 2 selected").click()
    button(page, "Undo").click()
    button(page, "Accept the other 3").click()

    for name in ("cat3", "cat4", "cat5"):
        wait_for_sidecar(library / f"{name}.jpg", REX)
    assert written(library / "cat2.jpg") == set()
    button(page, "Clear checked").click()
    expect(page.get_by_role("heading", name="No guesses to check")).to_be_visible()


def test_a_verdict_given_while_an_undo_waits_is_the_one_shown(library, served, visit):
    page = visit(served, OF_REX)
    expect(page.get_by_role("option")).to_have_count(2)
    photo, held = library / at_cursor(page), []
    page.route("**/verdicts", lambda route: held.append(route), times=1)

    press(page, "r", "u", "Home", "a")
    while not held:
        page.wait_for_timeout(20)
    with page.expect_response(lambda answer: '"own"' in (answer.request.post_data or "")):
        held[0].continue_()

    assert written(photo) == {REX}
    assert tile(page, photo.name).get_attribute("aria-label") == f"{photo.name}, Accepted"


def test_the_least_sure_come_first_and_none_moves_when_more_arrive(user, library, served, visit):
    page = visit(served, OF_REX)
    expect(tile(page, "cat")).to_have_count(2)
    sure = {
        photo["path"]: photo["guesses"][0]["confidence"] for photo in user.json("show", *library.glob("cat[23].jpg"))
    }
    assert sure[str(library / at_cursor(page))] == min(sure.values())
    places = [tile(page, name).bounding_box() for name in ("cat2", "cat3")]

    make_photo(library / "new.jpg", "cat", 9)
    user.run("reject", "Rex", library / at_cursor(page))
    user.run("add", REX, shutil.copy(library / "new.jpg", library / "copy.jpg"))
    user.run("tag", library)

    expect(tile(page, "new")).to_be_visible()
    expect(tile(page, at_cursor(page))).to_have_accessible_name(re.compile("No longer guessed"))
    assert [tile(page, name).bounding_box() for name in ("cat2", "cat3")] == places


def test_near_misses_can_be_accepted(user, library, serve, visit):
    user.configure(min_confidence=1.0)
    user.run("tag", library)
    page = visit(serve(), OF_REX)

    page.get_by_role("link", name=re.compile(r"See \d+ near misses")).click()
    tile(page, "cat3").get_by_title("Accept").click()
    wait_for_sidecar(library / "cat3.jpg", REX)


def test_a_large_photo_shows_its_examples_and_is_judged_there(library, served, visit):
    page = visit(served, OF_REX)
    expect(page.get_by_role("option")).to_have_count(2)
    first = at_cursor(page)
    press(page, "Enter")
    guess = page.get_by_role("dialog", name=first).get_by_role("group", name=SHOWN_REX)

    guess.get_by_role("button", name=re.compile("Example cat0")).click()
    expect(page.get_by_role("dialog", name="cat0.jpg").get_by_role("listitem")).to_have_text(SHOWN_REX)
    press(page, "r", "Escape")  # R judges the photo under review, never its example.
    expect(guess).to_be_visible()
    press(page, "a")
    expect(page.get_by_role("dialog")).to_contain_text("2 of 2")
    press(page, "Escape")

    expect(page.get_by_role("listbox")).to_be_focused()
    wait_for_sidecar(library / first, REX)
    assert written(library / "cat0.jpg") == {REX}


def test_what_could_not_be_saved_is_not_shown_as_saved(library, served, visit):
    page = visit(served)
    expect(tile(page, "coffee")).to_have_count(2)
    press(page, "/")
    enter(page, "rex")
    expect(tile(page, "cat")).to_have_count(2)

    (library / "cat2.jpg").unlink()
    tile(page, "cat2").get_by_title("Accept").click()
    expect(page.get_by_role("status")).to_have_text("Not saved for 1 photo whose file is missing")
    expect(tile(page, "cat2")).to_have_accessible_name(re.compile("%$"))

    served.stop()
    tile(page, "cat3").get_by_title("Reject").click()
    expect(page.get_by_role("alert")).to_contain_text("smarttag review has stopped")
    expect(page.get_by_role("status")).to_have_text("Not saved: smarttag review does not answer")
    expect(tile(page, "cat3")).to_have_accessible_name(re.compile("%$"))


def test_a_view_opened_after_the_server_stopped_leaves_the_telling_to_the_alarm(library, served, visit):
    page = visit(served)
    expect(tile(page, "coffee")).to_have_count(2)
    served.stop()
    page.get_by_role("link", name="Photos", exact=True).click()
    expect(page).to_have_title(re.compile("^Photos"))
    expect(page.get_by_role("alert")).to_contain_text("smarttag review has stopped")
    expect(page.get_by_role("status")).to_be_empty()


class CutOff(BaseHTTPRequestHandler):
    def do_GET(self):
        self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n[")


def test_an_answer_that_breaks_off_counts_as_none(library, served, visit):
    page = visit(served)
    expect(tile(page, "coffee")).to_have_count(2)
    with ThreadingHTTPServer(("127.0.0.1", 0), CutOff) as dying:
        threading.Thread(target=dying.serve_forever, daemon=True).start()
        page.route("**/api/**", lambda route: route.continue_(url=f"http://127.0.0.1:{dying.server_port}/"))
        page.get_by_role("link", name="Photos", exact=True).click()
        expect(page.get_by_role("alert")).to_contain_text("smarttag review has stopped")
        page.unroute_all(behavior="ignoreErrors")
        expect(page.get_by_role("alert")).to_be_hidden()
        dying.shutdown()
