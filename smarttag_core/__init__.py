"""Learn the tags on a few photos, guess them on the rest, and write the guesses to XMP sidecars."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from smarttag_core.errors import SmarttagError
    from smarttag_core.gallery.gallery import Gallery
    from smarttag_core.locations import Locations
    from smarttag_core.settings import Settings

__all__ = ["Gallery", "Locations", "Settings", "SmarttagError"]

_MODULES = {
    "Gallery": "gallery.gallery",
    "Locations": "locations",
    "Settings": "settings",
    "SmarttagError": "errors",
}


def __getattr__(name: str) -> object:
    """Import on first use, because every worker process imports this package and needs none of these."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(f"{__name__}.{_MODULES[name]}:{name}")
