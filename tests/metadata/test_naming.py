import pytest

from smarttag_core.metadata.naming import sidecars_of


@pytest.mark.parametrize(
    ("photos", "names", "expected"),
    [
        ("a.jpg b.jpg", "a.xmp a.jpg.xmp c.xmp", {"a.jpg": "a.jpg.xmp a.xmp"}),
        ("a.JPG b.jpg", "A.jpg.XMP B.Xmp", {"a.JPG": "A.jpg.XMP", "b.jpg": "B.Xmp"}),
        ("a.jpg A.jpg", "a.jpg.xmp a.xmp", {"a.jpg": "a.jpg.xmp a.xmp"}),
        ("a.jpg A.jpg", "A.jpg.xmp a.jpg.xmp", {"a.jpg": "a.jpg.xmp", "A.jpg": "A.jpg.xmp"}),
        ("a.jpg a.CR2", "a.xmp a.CR2.xmp", {"a.jpg": "a.xmp", "a.CR2": "a.CR2.xmp a.xmp"}),
        ("a.cr2 a.cr2.jpg", "a.cr2.xmp", {"a.cr2": "a.cr2.xmp"}),
        ("a.jpg", "a_01.jpg.xmp a.mov.xmp", {}),
        ("v1.2.jpg", "v1.2.xmp v1.xmp", {"v1.2.jpg": "v1.2.xmp"}),
    ],
)
def test_sidecars_go_to_their_photos(photos, names, expected):
    assert sidecars_of(photos.split(), names.split()) == {photo: names.split() for photo, names in expected.items()}
