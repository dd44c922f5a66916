"""Finding things on the page by the roles and names that a screen reader has, and what sidecars say."""

import re

from playwright.sync_api import expect

from tests.photos import keywords
from tests.review.served import until

THEN = " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} "
"""What the page shows between the levels of a tag."""
SHOWN_REX = f"Pets{THEN}Rex"


def tile(page, name):
    return page.get_by_role("option", name=re.compile(f"^{re.escape(name)}"))


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def enter(page, text):
    page.keyboard.type(text)
    press(page, "Enter")


def at_cursor(page):
    """The name of the photo that the grid has the cursor on."""
    current = page.locator(f"#{page.locator('.grid').get_attribute('aria-activedescendant')}")
    expect(current).to_have_accessible_name(re.compile(r"\.jpg"))
    return re.match(r".*?\.jpg", current.get_attribute("aria-label"))[0]


def written(photo):
    return keywords(photo, "hierarchicalSubject")


def wait_for_sidecar(photo, *tags):
    until(lambda: written(photo) == set(tags), lambda: f"{photo.name} has {written(photo)}")
