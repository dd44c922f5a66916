"""The pictures that look most like a given one."""

from collections.abc import Iterable
from heapq import nlargest
from operator import itemgetter

from smarttag_core.picture import Picture

STRONGEST = 300
"""The keypoints of each picture that decide whether it is worth a full comparison."""
SHORTLIST = 100


def similar(query: Picture, pictures: Iterable[Picture], count: int) -> list[tuple[int, float]]:
    """Ids and scores of at most 1, best first, without the query. Only the best are held in memory."""
    others = (picture for picture in pictures if picture.id != query.id)
    scores = _cosines(query, others) if query.descriptor.points is None else _agreements(query, others, count)
    return nlargest(count, scores, key=itemgetter(1))


def _cosines(query: Picture, pictures: Iterable[Picture]) -> Iterable[tuple[int, float]]:
    vector = query.descriptor.vectors[0]
    return ((picture.id, min(1.0, float(vector @ picture.descriptor.vectors[0]))) for picture in pictures)


def _agreements(query: Picture, pictures: Iterable[Picture], count: int) -> Iterable[tuple[int, float]]:
    # OpenCV is slow to import, and whole-photo vectors do without it.
    from smarttag_core.learn.papers.verification import ENOUGH_AGREEING, agreeing_keypoints, matches

    def likeness(picture: Picture) -> int:
        return len(matches(query.descriptor.vectors[:STRONGEST], picture.descriptor.vectors[:STRONGEST])[0])

    for picture in nlargest(max(count, SHORTLIST), pictures, key=likeness):
        agreeing = agreeing_keypoints(query.descriptor, picture.descriptor)
        yield picture.id, agreeing / (agreeing + ENOUGH_AGREEING)
