from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from tests.review.served import CHROMIUM, PATIENCE_SECONDS, Served, chromium

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright's event loop must be gone before other tests run in this process."""
    if not CHROMIUM:
        pytest.skip("needs chromium")
    with chromium() as started:
        yield started


@pytest.fixture
def serve(user):
    with ExitStack() as stack:
        yield lambda *folder: stack.enter_context(Served(user, "--no-browser", *folder))


@pytest.fixture
def visit(browser, serve):
    """Opens the page. The test fails if a script throws, breaks the content policy or asks another address."""
    faults = []
    with closing(browser.new_context(viewport={"width": 1280, "height": 800})) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)

        def visit(served, view=""):
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(f"{error.message} {error.stack}"))
            page.on("console", lambda line: "Failed to load" in line.text or faults.append(line.text))
            page.on("request", lambda asked: asked.url.startswith(served.address) or faults.append(asked.url))
            page.goto(served.address + view)
            return page

        yield visit
    assert not faults
