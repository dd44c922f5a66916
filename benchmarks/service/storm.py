"""An import with kills and lost events, against one clean pass."""

import re

from benchmarks.service.card import Card
from tests.conftest import User
from tests.photos import give_tags
from tests.service import storm
from tests.service.daemon import Daemon

KILLS = 10
RETAGGED = 5


def measure(data, scratch, scale):
    card, stormy, calm = Card(data, scratch / "card", scale), User(scratch / "stormy"), User(scratch / "calm")
    met = storm.weather(stormy, card.folder, KILLS, seed=0)
    yield f"Kills during an import of {len(card):,} photos", ", ".join(f"{met[step]} at {step}" for step in met)
    yield "Photos not processed", storm.unprocessed(stormy)
    yield "Sidecars or photos damaged", len(storm.harmed(stormy, card.folder))
    yield "Temporary files left", len(list(stormy.pictures.rglob("*.tmp")))
    yield "P / R / F1 after the kills", card.score(stormy.pictures / "import")
    storm.tag_cleanly(calm, card.folder)
    yield "P / R / F1 of one clean `tag`", card.score(calm.pictures / "import")
    yield "Photos revisited when one more is tagged", ", ".join(_revisited(calm, card))


def _revisited(user, card):
    with Daemon(user, user.pictures) as daemon:
        for name in [name for name, given in card.given.items() if not given][:RETAGGED]:
            start = len(daemon.settle().log)
            give_tags(user.pictures / "import" / name, *card.truth[name])
            yield daemon.until(lambda start=start: re.search(r"weighed guesses for (\S+),", daemon.log[start:]))[1]
