"""Where smarttag keeps its own files."""

from pathlib import Path
from typing import NamedTuple, Self

from platformdirs import PlatformDirs


class Locations(NamedTuple):
    config_file: Path
    data: Path
    """The catalogue and its locks."""
    cache: Path
    """Model files only."""

    @classmethod
    def of_user(cls) -> Self:
        folders = PlatformDirs("smarttag")
        return cls(folders.user_config_path / "config.toml", folders.user_data_path, folders.user_cache_path)
