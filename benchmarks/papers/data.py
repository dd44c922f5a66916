"""The scenarios under any describer, and what the tables share."""

import time

from benchmarks import scenarios
from benchmarks.described import Described


class Data:
    def __init__(self, folder):
        self.folder = folder

    def libraries(self, scenario, describer="dinov2"):
        return scenarios.load(self.folder, Described(self.folder / "photos", describer), [scenario])[scenario]

    def classes(self, scenario, describer):
        """The pictures of a scenario that has one library and one class a photo, each tagged with its class."""
        (library,) = self.libraries(scenario, describer)
        folders = [file.rpartition("/")[0] for file in library.files]
        return [
            picture._replace(tags=truth or frozenset([folder]))
            for picture, truth, folder in zip(library.pictures, library.truths, folders, strict=True)
        ]


def timed(function, *arguments):
    """The result, and the CPU seconds that it took."""
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def figures(numbers):
    return " / ".join(f"{number:.2f}" for number in numbers)


def print_table(headings, rows):
    print("|", " | ".join(headings), "|")
    print("|---" * len(headings) + "|")
    for row in rows:
        print("|", " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row), "|", flush=True)
    print()
