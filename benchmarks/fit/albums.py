"""Generate albums: photos with times, places and cameras, tagged by owners of many habits."""

from collections import Counter, defaultdict
from itertools import chain
from typing import NamedTuple

import numpy as np

from benchmarks.fit.libraries import Shot
from smarttag_core.capture import Place
from smarttag_core.learn.timeline import DAY

_DEGREE = 111_000


def real_album(pool, dice):
    """Part of an album as its owner tagged it, at another pace and with fewer tags or less GPS."""
    files = sorted(chain(*dice.one(pool.days.values())), key=lambda file: pool.pictures[file].time)
    keep, pace, gps = dice.one([1, dice.between(0.5, 1)]), dice.scale(0.5, 2), dice.one([0, 1, 1])
    vocabulary = dice.each(set().union(*map(pool.truth.get, files)), dice.one([1, dice.between(0.3, 1)]))
    trips, last = [], -np.inf
    for file in filter(lambda _: dice.chance(keep), files):
        picture = pool.pictures[file]
        trips += [[]] if picture.time - last > 10 * DAY else []
        changes, last = {"time": picture.time * pace, "place": picture.place if gps else None}, picture.time
        trips[-1].append(Shot(file, tags := pool.truth[file] & vocabulary, tags, changes))
    return _partly_tagged(dice, trips)


class Owner(NamedTuple):
    """Habits. Most are the chance that a trip, an event or a photo gets a kind of tag."""

    trip_names: float
    place_names: float
    event_names: float
    years: float
    people: int
    styles: int
    subjects: float
    fickleness: float
    """The chance that a keyword is out of the owner's mind for a whole trip."""
    batches: float
    """The chance that all photos of an event get the same keywords."""
    care: float
    oddities: float
    gps: float
    cameras: int
    event_size: int
    shot_gap: float

    @classmethod
    def draw(cls, dice):
        def sometimes(probability, low=0.4):
            return dice.chance(probability) * min(1, dice.between(low, 1.3))

        return cls(
            sometimes(0.6), sometimes(0.65), sometimes(0.3), dice.chance(0.15), dice.count(1, 6) * dice.chance(0.3),
            dice.count(1, 8) * dice.chance(0.55), dice.chance(0.92), dice.scale(0.02, 0.4), sometimes(0.3, 0.1),
            min(1, dice.between(0.85, 1.1)), dice.between(0, 2), sometimes(0.55), dice.one([1, 1, 2, 3]),
            dice.count(2, 14), dice.scale(20, 2000),
        )  # fmt: skip


def invented_album(pool, dice):
    """Trips to a few regions, some visited again years later, whose photos come from themed rolls."""
    owner, sets = Owner.draw(dice), dice.one([*pool.rolls.values()] * 6 + [*pool.kinds.values()])
    themes = dice.some(sets, dice.count(4, 50))
    pool = pool._replace(truth=_with_broad_keywords(pool, dice, list(chain(*themes))))
    regions = [_region(dice, at, themes) for at in range(dice.count(2, 12))]
    unused, trips, start = set(chain(*themes)), [], 1.4e9
    size = dice.count(100, 700) // (count := dice.count(3, 24))
    for number in range(count):
        region, start = dice.one(regions), start + dice.scale(15, 400) * DAY
        files = sorted({file for theme in [*region.themes, dice.one(themes)] for file in theme} & unused)
        files = dice.some(files, max(2, round(size * dice.scale(0.4, 2.5))))
        unused -= set(files)
        events = _events(pool, dice, owner, files)
        trips.append(list(_trip(pool, dice, owner, region, number, start, events)))
    return _partly_tagged(dice, [trip for trip in trips if trip])


def _with_broad_keywords(pool, dice, files):
    """Each photo's keywords, with words such as `animal` or `outdoors` that cover several of them."""
    carriers = defaultdict(list)
    for file in dice.some(files):
        for tag in sorted(pool.truth[file]):
            carriers[tag].append(file)
    broader = {tag: {tag} for tag in carriers}
    for layer in range(dice.one(range(5))):
        for tag, family in zip(carriers, pool.families([*carriers.values()], dice.count(2, 40)), strict=True):
            broader[tag].add(f"broad {layer} {family}")
    return {file: frozenset().union(*map(broader.get, pool.truth[file])) for file in files}


class Region(NamedTuple):
    name: str
    centre: np.ndarray
    themes: list
    towns: list


def _region(dice, number, themes):
    centre, breadth = dice.random.uniform(-50, 50, 2), dice.scale(0.02, 2)
    towns = [centre + dice.random.normal(0, breadth, 2) for _ in range(dice.count(1, 8))]
    return Region(f"region {number}", centre, dice.some(themes, dice.count(1, 8)), towns)


def _events(pool, dice, owner, files):
    """Divide a trip's photos into events, whose photos tend to look alike."""
    files, mess = list(files), dice.scale(0.03, 0.5)
    while files:
        vectors = np.stack([pool.vectors[file] for file in files])
        order = np.argsort(-vectors @ vectors[0] + dice.random.normal(0, mess, len(files)))
        size = dice.random.geometric(1 / owner.event_size)
        yield [files[at] for at in order[:size]]
        files = dice.some(files[at] for at in order[size:])


def _trip(pool, dice, owner, region, number, time, events):
    named = dice.each([dice.one([region.name, f"trip {number}"])], owner.trip_names)
    named |= dice.each([f"year {time // (365 * DAY)}"], owner.years)
    styles = {f"style {at}": dice.random.beta(0.4, 0.4 + at) for at in range(owner.styles)}
    party, in_mind = dice.each([f"person {at}" for at in range(owner.people)], 0.6), {}
    town, places, gps = (
        dice.one(range(len(region.towns))),
        dice.chance(owner.place_names),
        owner.gps * dice.chance(0.85),
    )
    for nth, files in enumerate(events):
        time += dice.one([dice.scale(600, 4 * 3600), dice.scale(8 * 3600, 2 * DAY)])
        town = dice.one(range(len(region.towns))) if dice.chance(0.35) else town
        shared = (
            named
            | dice.each([f"{region.name} town {town}"], places)
            | dice.each([f"event {number} {nth}"], owner.event_names)
        )
        spot, present = region.towns[town] + dice.random.normal(0, 1500 / _DEGREE, 2), dice.each(party, 0.5)
        batch = pool.truth[files[0]] if dice.chance(owner.batches) else None
        moods = dice.each(styles, 0.7)
        for file in files:
            time += owner.shot_gap * dice.random.lognormal(0, 1.3)
            subjects = (batch or pool.truth[file]) if owner.subjects else frozenset()
            tags = shared | subjects | dice.each(present, 0.65)
            tags |= {style for style in sorted(moods) if dice.chance(styles[style])}
            tags |= {f"oddity {dice.count(1, 2000)}" for _ in range(dice.random.poisson(owner.oddities))}
            forgotten = {
                tag for tag in sorted(subjects) if not in_mind.setdefault(tag, not dice.chance(owner.fickleness))
            }
            yield Shot(file, tags, dice.each(tags - forgotten, owner.care), _capture(dice, owner, time, spot, gps))


def _capture(dice, owner, time, spot, gps):
    """A second camera's clock is hours off."""
    camera = dice.one(range(owner.cameras)) if dice.chance(0.5) else 0
    place = Place(*spot + dice.random.normal(0, 60 / _DEGREE, 2)) if dice.chance(gps) else None
    return {"time": time + 3600 * camera**2, "camera": f"camera {camera}", "place": place}


def _partly_tagged(dice, trips):
    """Photos here and there are tagged, or whole trips, or the start of each trip.

    A tagged photo is finished. On the others, a fitting tag is right even if the owner might have forgotten it.
    """
    if dice.chance(0.15):
        return _barely_tagged(dice, list(chain(*trips)))
    way, share = dice.one(["scattered"] * 4 + ["trips"] * 4 + ["both", "start"]), dice.scale(0.1, 0.75)
    new = dice.some(range(len(trips)), max(1, round(len(trips) * dice.between(0.1, 0.4))))

    def is_tagged(number, progress):
        done, drawn = number not in new, dice.chance(share)
        return {"scattered": drawn, "trips": done, "both": done and drawn, "start": progress < share}[way]

    return [
        shot._replace(truth=shot.given) if is_tagged(number, at / len(trip)) else shot._replace(given=frozenset())
        for number, trip in enumerate(trips)
        for at, shot in enumerate(trip)
    ]


def _barely_tagged(dice, shots):
    """The owner has only begun: a few tags, each on a few photos."""
    counts, given = Counter(tag for shot in shots for tag in sorted(shot.given)), defaultdict(set)
    for tag in dice.some([tag for tag, count in counts.items() if count >= 8], dice.count(1, 10)):
        for at in dice.some((at for at, shot in enumerate(shots) if tag in shot.given), dice.count(2, 8)):
            given[at].add(tag)
    return [shot._replace(given=frozenset(given[at])) for at, shot in enumerate(shots)]
