"""Gather every signal for a batch of pictures."""


from smarttag_core.learn.evidence.candidates import Candidates
from smarttag_core.learn.evidence.signals import company, examples, library, neighbours, place, rejections, time, trees

PARTS = {
    "examples": examples.signals,
    "trees": trees.signals,
    "neighbours": neighbours.signals,
    "library": library.signals,
    "time": time.signals,
    "place": place.signals,
    "company": company.signals,
    "rejections": rejections.signals,
}


def gather(pairs: Candidates):
    return {f"{part}.{name}": values for part, signals in PARTS.items() for name, values in signals(pairs).items()}
