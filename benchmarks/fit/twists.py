"""Twists on a generated library, so that the weights rest neither on these photo sets nor on one describer."""

from collections import defaultdict

import numpy as np

from benchmarks.scenarios import Library
from smarttag_core.capture import Place
from smarttag_core.descriptor import Descriptor, unit
from smarttag_core.learn.timeline import DAY


def redescribed(library, pool, dice):
    twist = dice.one([None] * 9 + [_cluttered] * 2 + [_related] * 2 + [_crude])
    if twist is None:
        return library
    vectors = twist(_vectors(library), library, pool, dice)
    return library._replace(pictures=list(map(_looking_like, library.pictures, vectors)))


def _cluttered(vectors, library, pool, dice):
    """Each photo also shows something unrelated."""
    return vectors + dice.between(0.3, 0.8) * _strange_vectors(pool, dice, len(vectors))


def _related(vectors, library, pool, dice):
    """Subjects come in families that are hard to tell apart, as breeds of dog or flowers do."""
    subjects, rows = np.unique_inverse(list(map(_subject, library.truths)))
    looks = _strange_vectors(pool, dice, max(1, len(subjects) // dice.count(2, 30)))
    strengths = dice.between(0.3, 1) * dice.random.uniform(0.5, 1.2, (len(looks), 1))
    return vectors + (strengths * looks)[dice.random.integers(len(looks), size=len(subjects))[rows]]


def _crude(vectors, library, pool, dice):
    """As from a classic describer: few dimensions that matter, much noise, and all cosines high."""
    width = dice.count(12, 100)
    vectors = vectors + dice.between(0.3, 1.8) * _strange_vectors(pool, dice, len(vectors))
    strengths = np.arange(1, width + 1) ** -dice.between(0, 0.7)
    projected = vectors @ dice.random.normal(size=(vectors.shape[1], width)) * strengths
    return projected / projected.std() + dice.scale(0.5, 5) * dice.random.uniform(0.3, 1, width)


def unrelated(library, dice):
    """No two photos look alike."""
    vectors = _vectors(library)
    vectors = vectors * dice.random.choice([-1, 1], vectors.shape) + dice.between(0, 1) * vectors.mean(axis=0)
    return library._replace(pictures=list(map(_looking_like, library.pictures, vectors)))


def joined(libraries, dice):
    """One library of many subjects. Each part's signs are scrambled, so that its subjects are new to the others."""
    files, pictures, truths = [], [], []
    for number, library in enumerate(libraries):
        vectors = _vectors(library)
        mean = vectors.mean(axis=0) * dice.between(0, 1)
        vectors = mean + (vectors - mean) * dice.random.choice([-1, 1], len(mean))
        for picture, truth, vector in zip(library.pictures, library.truths, vectors, strict=True):
            given, truth = (frozenset(f"{tag} of {number}" for tag in tags) for tags in (picture.tags, truth))
            pictures.append(_looking_like(picture, vector)._replace(id=len(pictures), tags=given))
            truths.append(truth)
        files += library.files
    return Library(files, pictures, truths)


def with_dates(library, dice):
    """Each subject was shot in one sitting or in many, at home or away, with other subjects before and after."""
    subjects, size, sittings = defaultdict(list), dice.count(1, 30), []
    for at in dice.some(range(len(library.pictures))):
        subjects[_subject(library.truths[at]) or -dice.count(1, 50)].append(at)
    for members in subjects.values():
        if dice.chance(0.5):  # The examples are the first ones shot.
            members.sort(key=lambda at: not library.pictures[at].tags)
        sittings += np.split(members, np.flatnonzero(dice.random.random(len(members) - 1) < 1 / size) + 1)
    pictures, time, hurry = list(library.pictures), 1.4e9, dice.between(0, 1)
    places = [Place(*dice.random.uniform(-9, 9, 2)) for _ in range(dice.count(1, 20))] if dice.chance(0.5) else [None]
    place, gap = places[0], dice.scale(3, 300)
    for sitting in dice.some(sittings):
        if not dice.chance(hurry):
            time, place = time + dice.scale(0.1, 100) * DAY, dice.one(places)
        for at in sitting:
            time += gap * dice.random.lognormal(0, 1)
            pictures[at] = pictures[at]._replace(time=time, time_is_mtime=False, place=place)
    return library._replace(pictures=pictures)


def with_bursts(library, pool, dice):
    """Some photos were shot several times over. The owner tagged the whole burst, or only one of it."""
    files, pictures, truths = map(list, library)
    share, thorough = min(dice.scale(0.05, 0.7), 300 / len(files)), dice.chance(0.6)
    originals = [at for at in range(len(files)) if dice.chance(share) for _ in range(dice.count(1, 5))]
    shakes = _strange_vectors(pool, dice, len(originals) + 1)
    for at, shake in zip(originals, shakes, strict=False):
        original = pictures[at]
        twin = _looking_like(original, original.descriptor.vectors[0] + dice.scale(0.08, 0.45) * shake)
        time = twin.time if twin.time_is_mtime else twin.time + dice.scale(0.2, 8)
        pictures.append(twin._replace(id=len(pictures), time=time, tags=twin.tags if thorough else frozenset()))
        files.append(files[at])
        truths.append(truths[at])
    return Library(files, pictures, truths)


def _subject(truth):
    return min((tag for tag in truth if tag.startswith("subject")), default="")


def _vectors(library):
    return np.stack([picture.descriptor.vectors[0] for picture in library.pictures])


def _looking_like(picture, vector):
    return picture._replace(descriptor=Descriptor(unit(vector[None].astype(np.float32))))


def _strange_vectors(pool, dice, count):
    """Real photos' vectors with their signs scrambled: as clustered as real ones, yet like none of them."""
    vectors = list(pool.vectors.values())
    drawn = np.stack([vectors[at] for at in dice.random.integers(len(vectors), size=count)])
    return drawn * dice.random.choice([-1, 1], drawn.shape[1])
