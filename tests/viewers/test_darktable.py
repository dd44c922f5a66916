"""What the real darktable imports, as seen in what it exports."""

import shutil
import subprocess

import pytest
from PIL import Image, ImageStat

from tests.metadata.photo import BLANK, Photo, exiftool

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("darktable-cli", "exiftool"))), reason="needs darktable and ExifTool"
)

ONE_STOP_BRIGHTER = """ xmlns:darktable="http://darktable.sf.net/" darktable:xmp_version="4" darktable:history_end="1"
 darktable:auto_presets_applied="1" darktable:iop_order_version="2">
 <darktable:history> <rdf:Seq> <rdf:li darktable:num="0" darktable:operation="exposure" darktable:enabled="1"
  darktable:modversion="6" darktable:params="00000000000000000000803f00004842000080c000000000"
  darktable:multi_name="" darktable:multi_priority="0"/> </rdf:Seq> </darktable:history>
</rdf:Description>"""


@pytest.fixture
def photo(tmp_path):
    return Photo(tmp_path / "IMG.jpg")


def export(photo):
    target, config = photo.path.with_stem(f"{photo.path.stem}-export"), photo.path.parent / "darktable"
    command = ["darktable-cli", photo.path, target, "--core", "--configdir", config, "--cachedir", config]
    subprocess.run([*command, "--disable-opencl"], check=True, capture_output=True, timeout=600)
    return Photo(target)


def imported(photo):
    path = export(photo).path
    return exiftool(path)[path.name]


def brightness(photo):
    with Image.open(photo.path) as image:
        return ImageStat.Stat(image).mean[0]


@pytest.mark.parametrize(
    "tag",
    [
        lambda photo: photo.embed({"dc.subject": ["Mine"], "xmp.Rating": "4"}),
        lambda photo: photo.embed(iptc={"Keywords": ["Mine"]}, exif={"Image.Rating": "4"}),
        lambda photo: photo.edit(flat=["Mine"], rating="4"),
    ],
    ids=["embedded XMP", "IPTC and EXIF", "flat sidecar"],
)
def test_darktable_imports_the_users_keywords_and_rating_with_the_guess(photo, tag):
    tag(photo)
    photo.guess("Pets|Rex")
    found = imported(photo)
    assert set(found["XMP-dc:Subject"]) == {"Mine", "Guessed", "Pets", "Rex"}  # It exports each level.
    assert found["XMP-xmp:Rating"] == 4


def test_a_guess_in_an_export_is_no_example(photo):
    photo.edit(flat=["Mine"])
    photo.guess("Pets|Rex")
    assert export(photo).read()[1:3] == (("Mine",), ("Pets|Rex",))


def test_a_guess_keeps_darktables_edits_and_does_not_apply_an_exports_edits_twice(photo):
    photo.long.write_text(BLANK.replace('""/>', '""' + ONE_STOP_BRIGHTER))
    photo.guess("Rex")
    exported = export(photo)
    assert brightness(exported) > brightness(photo) + 20
    exported.guess("Beach")
    assert brightness(export(exported)) == pytest.approx(brightness(exported), abs=1)


def test_an_export_keeps_a_photos_only_tag(photo):
    photo.write(add=["Prague"])
    assert export(photo).read().tags == ("Prague",)
