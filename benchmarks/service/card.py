"""A folder to import: photos with several keywords each, half of them untagged."""

import random
import shutil

from benchmarks.scenarios import Score, read_rows
from tests.photos import give_tags, keywords

PHOTOS = 2000


class Card:
    def __init__(self, data, folder, scale):
        (rows,) = read_rows(data / "scenarios/keywords.csv")
        self.folder, self.given, self.truth = folder, {}, {}
        folder.mkdir()
        for number, (file, _, truth) in enumerate(random.Random(0).sample(rows, round(PHOTOS * scale))):
            name = f"IMG_{number:04}.jpg"
            self.given[name], self.truth[name] = truth if number % 2 else frozenset(), truth
            shutil.copyfile(data / "photos" / file, folder / name)
            if self.given[name]:
                give_tags(folder / name, *sorted(truth))

    def __len__(self):
        return len(self.truth)

    def score(self, folder):
        """Of the guesses in the sidecars of a copy."""
        taught = frozenset().union(*self.given.values())
        guessed = {(name, tag) for name in self.truth for tag in keywords(folder / name) - self.given[name]}
        wanted = {(name, tag) for name, truth in self.truth.items() for tag in truth & taught - self.given[name]}
        return Score.of(len(guessed & wanted), len(guessed - wanted), len(wanted - guessed))
