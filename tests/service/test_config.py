"""Editing the config file under a running daemon."""

from tests.photos import keywords, sidecar
from tests.service.files import copy


def test_an_edit_applies_and_a_broken_one_is_reported(user, library, watch, cat, tmp_path):
    daemon = watch().settle()
    assert daemon.status.folders == [library]

    archived = copy(cat(10), tmp_path / "archive")
    user.configure(folders=[str(library), str(archived.parent)], guess_root="Maybe", exclude=["private"])
    daemon.until(lambda: keywords(archived, "hierarchicalSubject") == {"Maybe|Pets|Rex"})

    user.locations.config_file.write_text("min_confidense = 0.9\n")
    (warning,) = daemon.until(lambda: daemon.status.warnings)
    assert "did you mean min_confidence?" in warning and warning in daemon.log
    private, new = copy(cat(11), library / "private"), copy(cat(12), archived.parent)
    daemon.until(lambda: keywords(new, "hierarchicalSubject") == {"Maybe|Pets|Rex"})
    daemon.settle()
    assert not sidecar(private).exists()

    user.configure(folders=[str(library)])
    daemon.until(lambda: keywords(private) and daemon.status.folders == [library])
    assert daemon.status.warnings == []
    unwatched, watched = copy(cat(13), archived.parent), copy(cat(14), library)
    daemon.until(lambda: keywords(watched))
    daemon.settle()
    assert not sidecar(unwatched).exists()
