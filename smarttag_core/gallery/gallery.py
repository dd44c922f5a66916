"""The public face of smarttag."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Self

from smarttag_core.catalogue.paths import everywhere, within
from smarttag_core.gallery import correct, examine, passes, query
from smarttag_core.gallery.files import canonical
from smarttag_core.gallery.forget import forget
from smarttag_core.gallery.names import AnyPath, checked_tag, existing_paths, existing_photos
from smarttag_core.gallery.operation import operation
from smarttag_core.gallery.scan import scan_paths
from smarttag_core.gallery.shift import Progress, never
from smarttag_core.gallery.show import PhotoReport, show
from smarttag_core.gallery.status import Status, status
from smarttag_core.gallery.undo import leave_no_trace, undo
from smarttag_core.gallery.workspace import Workspace
from smarttag_core.locations import Locations
from smarttag_core.settings import Settings

if TYPE_CHECKING:
    from smarttag_core.learn.evaluation import Evaluation

OnProgress = Callable[[Progress], object]


class Gallery:
    """One user's photos. Any number of galleries may be open on a catalogue, each used by one thread at a time."""

    def __init__(self, settings: Settings | None = None, locations: Locations | None = None) -> None:
        locations = locations or Locations.of_user()
        self.settings = settings or Settings.load(locations.config_file)
        self.space = Workspace(self.settings, locations)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the workers and free the model. The gallery opens them again if it is used again."""
        self.space.close()

    @operation
    def tag(self, *paths: AnyPath, dry_run: bool = False, on_progress: OnProgress = never) -> passes.Summary:
        """One pass over these folders or photos, or else the configured folders: read, learn, guess, write."""
        return passes.tag(self.space, self._named_or_configured(paths), dry_run, on_progress)

    @operation
    def retrain(self, on_progress: OnProgress = never) -> passes.Summary:
        """Rebuild every tree from the stored descriptors, and guess again."""
        return passes.retrain(self.space, on_progress)

    @operation
    def status(self) -> Status:
        return status(self.space)

    @operation
    def show(self, *photos: AnyPath) -> list[PhotoReport]:
        return show(self.space, self._photos(photos))

    @operation
    def tags(self) -> list[query.TagCounts]:
        return query.all_tags(self.space)

    @operation
    def find(self, tag: str, own: bool = True, guessed: bool = True) -> list[Path]:
        return query.find(self.space, self._checked(tag), own, guessed)

    def add(self, tag: str, *photos: AnyPath) -> correct.Correction:
        """Give photos a tag of the user's own."""
        return self._correct(correct.add, tag, photos)

    def remove(self, tag: str, *photos: AnyPath) -> correct.Correction:
        """Take a tag of the user's own off photos."""
        return self._correct(correct.remove, tag, photos)

    def accept(self, tag: str, *photos: AnyPath) -> correct.Correction:
        """Turn a guess or near miss into the user's own tag."""
        return self._correct(correct.accept, tag, photos)

    def reject(self, tag: str, *photos: AnyPath) -> correct.Correction:
        """Remove a guess for good, and make the photos negative examples of the tag."""
        return self._correct(correct.reject, tag, photos)

    def unreject(self, tag: str, *photos: AnyPath) -> correct.Correction:
        return self._correct(correct.unreject, tag, photos)

    @operation
    def undo(self, *paths: AnyPath, tag: str | None = None, on_progress: OnProgress = never) -> correct.Correction:
        """Remove guesses, and nothing else, from these folders or photos, or else from the whole library."""
        only = None if tag is None else self._checked(tag)
        if not paths:
            passes.look_at(self.space, self._every_folder())
            return undo(self.space, everywhere, only, on_progress)
        known_up_to = self.space.catalogue.photos.latest_id()
        scope = within(scan_paths(self.space, existing_paths(paths)).roots)
        try:
            return undo(self.space, scope, only, on_progress)
        finally:
            leave_no_trace(self.space, scope, known_up_to)

    @operation
    def forget(self, folder: AnyPath) -> int:
        """Drop a folder from the catalogue, and count its photos. No file is touched."""
        return forget(self.space, canonical(folder))

    @operation
    def similar(self, photo: AnyPath, count: int = 10) -> list[examine.LookAlike]:
        (path,) = self._photos([photo])
        return examine.similar(self.space, path, count)

    @operation
    def audit(self) -> list[examine.Suspect]:
        """The tagged photos that look mistagged, worst first."""
        return examine.audit(self.space)

    @operation
    def evaluate(self, on_progress: OnProgress = never) -> "Evaluation":
        """Hide the user's own tags, a share at a time, and score the guesses against them."""
        return examine.evaluate(self.space, on_progress)

    @operation
    def _correct(self, decide: correct.Decide, tag: str, photos: Iterable[AnyPath]) -> correct.Correction:
        return correct.correct(self.space, decide, self._checked(tag), self._photos(photos))

    def _photos(self, photos: Iterable[AnyPath]) -> list[Path]:
        """A link from outside the library stands for the photo that it leads to."""
        known = self.space.catalogue.photos.at
        return [
            path.resolve() if path.is_symlink() and not known(path) and known(path.resolve()) else path
            for path in existing_photos(photos)
        ]

    def _checked(self, tag: str) -> str:
        return checked_tag(tag, self.settings.guess_root)

    def _named_or_configured(self, paths: tuple[AnyPath, ...]) -> list[Path]:
        """A configured folder that held photos before may be missing: its drive is unplugged."""
        if paths:
            return existing_paths(paths)
        configured = list(map(canonical, self.settings.required_folders))
        existing_paths(set(configured) - set(self.space.catalogue.decisions.roots()))
        return configured

    def _every_folder(self) -> list[Path]:
        roots = self.space.catalogue.decisions.roots()
        usual = self.settings.folders if roots else self.settings.default_folders
        return [*roots, *filter(Path.is_dir, map(canonical, usual))]
