"""Groups of look-alike photos that have no tag or guess yet, so that naming one teaches a tag."""

from pathlib import Path

from smarttag_core.catalogue.browsing import Browsing
from smarttag_core.gallery.workspace import Workspace
from smarttag_core.methods import DESCRIBERS


def look_alikes(space: Workspace, folder: Path, limit: int) -> list[list[int]] | None:
    """Photo ids, the largest group and its most typical photo first. None if the describer compares keypoints."""
    from smarttag_core.learn.groups import MOST_PICTURES, groups

    if DESCRIBERS[space.settings.describer].local:
        return None
    photo_of = Browsing(space.catalogue.db, folder).untagged_sample(MOST_PICTURES)
    pictures = list(space.catalogue.pictures.among(photo_of))
    return [[photo_of[picture] for picture in group] for group in groups(pictures, limit)]
