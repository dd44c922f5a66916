"""What surrounds every public operation."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from smarttag_core.catalogue.catalogue import surviving_damage
from smarttag_core.gallery.workspace import Workspace


class _Face(Protocol):
    space: Workspace


Face = TypeVar("Face", bound=_Face)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def operation(
    method: Callable[Concatenate[Face, Arguments], Result],
) -> Callable[Concatenate[Face, Arguments], Result]:
    """Make a method carry on with a new catalogue if the old one is damaged, or was deleted."""

    @wraps(method)
    def surviving(face: Face, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        def attempt() -> Result:
            face.space.reopen_if_replaced()
            return method(face, *args, **kwargs)

        return surviving_damage(face.space.locations.data, attempt, face.space.close)

    return surviving
