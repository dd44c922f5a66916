"""How quick the review page is in Chromium: `python -m benchmarks.review_page CAMERA_JPEGS [--large HOME]`.

The small library is 300 links to the JPEGs in CAMERA_JPEGS, each of which is decoded anew for its thumbnail.
HOME comes from `benchmarks.big_library`. The verdicts given there are undone again.
"""

import argparse
import shutil
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from benchmarks.big_library import environment
from tests.conftest import User
from tests.photos import give_tags
from tests.review.served import PATIENCE_SECONDS, Served, chromium

SMALL = 300
VERDICTS = 100
SCREEN_IS_FULL = """() => {
    const tiles = [...document.querySelectorAll(".tile")].filter((tile) => {
        const { top, bottom } = tile.getBoundingClientRect();
        return bottom > tile.closest(".grid").offsetTop && top < innerHeight;
    });
    return tiles.length && tiles.every((tile) => tile.querySelector(".loaded"));
}"""
SCROLL = """async (pixels) => {
    const [grid, times] = [document.querySelector(".grid"), []];
    while (times.length < 180) {
        grid.scrollTop += pixels;
        times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, index) => time - times[index]);
}"""


def small_library(user, jpegs):
    originals = [Path(shutil.copy(file, user.home)) for file in sorted(jpegs.glob("*.jp*g"))]
    for number in range(SMALL):
        photo = user.pictures / f"IMG_{number:04}.jpg"
        photo.hardlink_to(originals[number % len(originals)])
        if number < len(originals) / 2:
            give_tags(photo, "Holiday")
    user.run("tag", user.pictures)


class Run(dict):
    """The figures by their names."""

    def __init__(self, user, browser, **env):
        with self._timed("Command to address"):
            served = Served(user, "--no-browser", **env)
        with served, closing(browser.new_page(viewport={"width": 1440, "height": 900})) as self._page:
            self._page.set_default_timeout(PATIENCE_SECONDS * 1000)
            self["Photos"] = f"{len(served.api('photos').json):,}"
            self._check_guesses(served)
            self._browse()
            self["Server's memory"] = f"{psutil.Process(served.process.pid).memory_info().rss / 1e6:.0f} MB"

    @contextmanager
    def _timed(self, name):
        began = time.perf_counter()
        yield
        self[name] = f"{time.perf_counter() - began:.2f} s"

    def _until(self, condition):
        """Asked from outside, since the page's policy forbids the evaluation that Playwright's own waiting needs."""
        while not self._page.evaluate(condition):
            self._page.wait_for_timeout(10)

    def _check_guesses(self, served):
        page, saved = self._page, []
        page.on("requestfinished", lambda request: request.url.endswith("verdicts") and saved.append(request.timing))
        with self._timed("First screen of guesses, with thumbnails"):
            page.goto(served.address)
            self._until(SCREEN_IS_FULL)
        with self._timed(f"{VERDICTS} guesses seen, judged one by one and saved"):
            for number in range(VERDICTS):
                self._judge("r" if number % 10 == 9 else "a")
            while len(saved) < VERDICTS:
                page.wait_for_timeout(10)
        self["Saving one verdict, median"] = f"{median(timing['responseEnd'] for timing in saved):.0f} ms"
        with self._timed("Then until all is learned"):
            served.settle()
        for _ in range(VERDICTS):
            page.keyboard.press("u")
        while len(saved) < 2 * VERDICTS:
            page.wait_for_timeout(10)
        served.settle()

    def _judge(self, key):
        if not self._page.locator(".tile.open").count():
            self._page.keyboard.press("j")
        self._until("() => Boolean(document.querySelector('.tile.open.cursor .loaded'))")
        self._page.keyboard.press(key)

    def _browse(self):
        page = self._page
        with self._timed("First screen of all photos"):
            page.keyboard.press("2")
            self._until("() => document.querySelector('.grid').ariaLabel === 'All photos'")
            self._until(SCREEN_IS_FULL)
        frames = page.evaluate(SCROLL, 50)
        self["Scrolling 50 px a frame: median, 95th percentile"] = (
            f"{median(frames):.0f}, {quantiles(frames, n=20)[-1]:.0f} ms"
        )
        with self._timed("Jump to the last screen"):
            page.keyboard.press("End")
            self._until(SCREEN_IS_FULL)
        with self._timed("Open a photo large"):
            page.keyboard.press("Enter")
            self._until("() => document.querySelector('.stage img:only-child') !== null")
        with self._timed("Find groups"), page.expect_response(lambda response: "api/groups" in response.url):
            page.keyboard.press("3")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jpegs", type=Path, metavar="CAMERA_JPEGS")
    parser.add_argument("--large", type=Path, metavar="HOME")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch, chromium() as browser:
        user = User(Path(scratch))
        small_library(user, arguments.jpegs)
        runs = [Run(user, browser)]
        if arguments.large:
            runs.append(Run(user, browser, **environment(arguments.large.resolve())))
    for name in sorted(runs[0], key=lambda name: name != "Photos"):
        print(f"| {name:<52} |", *(f"{run[name]:>10} |" for run in runs))


if __name__ == "__main__":
    main()
