"""A publisher's weights: from the user's model folder, or downloaded at a pinned revision."""

import hashlib
import os
import shutil
from pathlib import Path
from typing import NamedTuple

from smarttag_core.describe.describer import Models
from smarttag_core.errors import SmarttagError

_FILE = "model.safetensors"
_PATIENCE_SECONDS = 10


class Checkpoint(NamedTuple):
    repository: str
    revision: str
    sha256: str

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]

    def fetch(self, models: Models) -> Path:
        """The verified weights. The caller holds the cache's lock."""
        kept = models.cache / f"{self.name}.safetensors"
        if models.folder:
            return self._find(models.folder)
        if not self._is_at(kept):
            self._download(kept)
        return kept

    @property
    def _address(self) -> str:
        return f"https://huggingface.co/{self.repository}/resolve/{self.revision}/{_FILE}"

    def _is_at(self, path: Path) -> bool:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256

    def _find(self, folder: Path) -> Path:
        for path in (folder / self.name / _FILE, folder / _FILE):
            if self._is_at(path):
                return path
        raise SmarttagError(f"model_folder {folder} has no intact {_FILE} of {self.name}; get it from {self._address}")

    def _download(self, destination: Path) -> None:
        scratch = destination.with_name("downloading")
        try:
            received = self._receive(scratch)
            if not self._is_at(received):
                raise SmarttagError(f"the download of {self.repository} arrived damaged; try again")
            received.replace(destination)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def _receive(self, folder: Path) -> Path:
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        os.environ.setdefault("HF_HUB_VERBOSITY", "error")
        import huggingface_hub as hub

        try:
            # The download itself would retry for minutes before it admits that there is no network.
            address = hub.hf_hub_url(self.repository, _FILE, revision=self.revision)
            hub.get_hf_file_metadata(address, token=False, timeout=_PATIENCE_SECONDS)
            return Path(
                hub.hf_hub_download(self.repository, _FILE, revision=self.revision, local_dir=folder, token=False)
            )
        except Exception as error:  # The client, its transports and the disk have no error in common.
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise SmarttagError(
                f"cannot download the model ({cause}); connect to the internet and try again, "
                f"or save {self._address} in a folder and name that as model_folder in config.toml"
            ) from error
