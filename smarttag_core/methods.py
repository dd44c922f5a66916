"""The describers and recognisers that the settings can name. Listing them imports none."""

from pkgutil import resolve_name
from typing import Any, NamedTuple


class Method(NamedTuple):
    location: str
    local: bool = False
    """Makes or needs keypoints, not one vector for the whole photo."""
    version: int = 1
    """Raised when stored descriptors, trees or confidences stop being comparable with new ones."""

    def load(self) -> Any:
        return resolve_name(f"smarttag_core.{self.location}")


DESCRIBERS = {
    "dinov2": Method("describe.dinov2:Dinov2"),
    "concepts": Method("describe.concepts:Concepts"),
    "colour": Method("describe.colour:Colour"),
    "cooccurrence": Method("describe.cooccurrence:FullMatrix"),
    "cooccurrence-statistics": Method("describe.cooccurrence:Statistics"),
    "cooccurrence-words": Method("describe.cooccurrence:BagOfWords"),
    "gist": Method("describe.gist:Gist"),
    "hog": Method("describe.hog:Hog"),
    "lbp": Method("describe.lbp:Lbp", version=2),
    "mser": Method("describe.mser:Texture", local=True),
    "mser-shape": Method("describe.mser:Shape", local=True),
    "mser-shape-hue": Method("describe.mser:ShapeAndHue", local=True),
    "sift": Method("describe.sift:Sift", local=True),
    "surf": Method("describe.surf:Surf", local=True),
}

RECOGNISERS = {
    "evidence": Method("learn.evidence.recogniser:Evidence", version=2),
    "bag-of-words": Method("learn.papers.bag_of_words:BagOfWords", local=True),
    "single-guess": Method("learn.papers.single_guess:SingleGuess", local=True),
    "vocabulary-tree": Method("learn.papers.vocabulary_tree:VocabularyTree", local=True),
}
