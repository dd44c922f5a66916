import shutil

import pytest

from tests.metadata.photo import Photo


@pytest.fixture
def photo(tmp_path):
    return Photo(tmp_path / "IMG.jpg")


@pytest.fixture(scope="session")
def with_exiftool():
    if not shutil.which("exiftool"):
        pytest.skip("needs ExifTool")
