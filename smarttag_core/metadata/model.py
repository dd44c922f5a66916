"""What reading a photo's metadata gives, and what a write can ask for."""

from typing import NamedTuple

from smarttag_core.capture import Capture

MAX_LEVELS = 100


class Reading(NamedTuple):
    """Tags are tidy, spelled as found, with levels joined by `|` and without the guess root."""

    capture: Capture
    tags: tuple[str, ...] = ()
    """The user's own. Never a guess, a copy of one, or a program's bookkeeping."""
    guesses: tuple[str, ...] = ()
    """Written by smarttag, still there and not confirmed."""
    rejected: tuple[str, ...] = ()
    dismissed: tuple[str, ...] = ()
    """Guesses that vanished without a rejection. They are not written again."""
    stale: bool = False
    """An empty `Edit` would change a file: to refresh seeded fields, drop a confirmed guess, and so on."""


class Edit(NamedTuple):
    guesses: tuple[str, ...] | None = None
    """All the guesses that the photo should show. None keeps those it has."""
    add: tuple[str, ...] = ()
    """Make these the user's own, ending any guess or rejection of them."""
    remove: tuple[str, ...] = ()
    """Take these off the user's own tags."""
    reject: tuple[str, ...] = ()
    """Record a negative example, ending any guess of it."""
    unreject: tuple[str, ...] = ()
    dismiss: tuple[str, ...] = ()
    """Never guess these here, and learn nothing from that."""


class WriteOptions(NamedTuple):
    guess_root: str = "Guessed"
    short_sidecar_name: bool = False
    embed: bool = False
    xdg_tags: bool = False
