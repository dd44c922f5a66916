"""A publisher's weights: from the user's model folder, or downloaded at a pinned revision."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from smarttag_core.describe.describer import Models
from smarttag_core.errors import SmarttagError

_FILE = "model.safetensors"


class Checkpoint(NamedTuple):
    repository: str
    revision: str
    sha256: str

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]

    def fetch(self, models: Models) -> Path:
        path = self._find(models.folder) if models.folder else self._download(models.cache / "downloads")
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != self.sha256:
                raise SmarttagError(f"{path} is damaged or is not the model {self.repository}")
        return path

    def _find(self, folder: Path) -> Path:
        for path in (folder / self.name / _FILE, folder / _FILE):
            if path.is_file():
                return path
        raise SmarttagError(f"model_folder {folder} has no {_FILE}")

    def _download(self, folder: Path) -> Path:
        from huggingface_hub import hf_hub_download

        return Path(hf_hub_download(self.repository, _FILE, revision=self.revision, cache_dir=folder))
