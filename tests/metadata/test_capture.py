import pytest


def taken(photo):
    time = photo.read().capture.taken
    return time and time.isoformat()


@pytest.mark.parametrize(
    ("date", "fraction", "offset", "expected"),
    [
        ("2020:05:06 07:08:09", None, None, "2020-05-06T07:08:09"),
        ("2020:05:06 07:08:09", "05", "-03:30", "2020-05-06T07:08:09.050000-03:30"),
        ("2020:05:06 07:08:09", "  ", "   :  ", "2020-05-06T07:08:09"),
        ("2020:05:06 07:08:09", None, "+99:00", "2020-05-06T07:08:09"),
        ("2020/05/06 7:08:09 PM", None, None, "2020-05-06T19:08:09"),
        ("1950-05-06T07:08Z", None, None, "1950-05-06T07:08:00+00:00"),
        ("0000:00:00 00:00:00", None, None, None),
        ("    :  :     :  :  ", None, None, None),
        ("1970:01:01 00:00:00", None, None, None),
        ("1969:12:31 19:00:00", None, None, None),
        ("1601:06:06 16:39:33", None, None, None),
        ("2199:01:01 10:00:00", None, None, None),
        ("2020:02:30 10:00:00", None, None, None),
    ],
)
def test_exif_dates(photo, date, fraction, offset, expected):
    names = ("Photo.DateTimeOriginal", "Photo.SubSecTimeOriginal", "Photo.OffsetTimeOriginal")
    photo.embed(exif=dict(zip(names, (date, fraction, offset), strict=True)))
    assert taken(photo) == expected


@pytest.mark.parametrize(
    ("in_sidecar", "expected"),
    [
        ("2019-01-02T03:04:05", "2019-01-02T03:04:05"),
        ("2020:05:06 07:08:09.000", "2020-05-06T07:08:09+02:00"),
        ("2020-05-06T07:08:09-05:00", "2020-05-06T07:08:09-05:00"),
        ("2020-05-06", "2020-05-06T07:08:09+02:00"),
        ("1975-06-01", "1975-06-01T00:00:00"),
        ("0000-00-00T00:00:00", "2020-05-06T07:08:09+02:00"),
    ],
)
def test_a_sidecar_corrects_the_date_but_does_not_blur_it(photo, in_sidecar, expected):
    photo.embed(exif={"Photo.DateTimeOriginal": "2020:05:06 07:08:09", "Photo.OffsetTimeOriginal": "+02:00"})
    photo.edit(taken=in_sidecar)
    assert taken(photo) == expected


def test_a_seeded_date_is_no_correction(photo):
    photo.embed(
        {"exif.DateTimeOriginal": "2001-01-01T10:00:00"}, exif={"Photo.DateTimeOriginal": "2020:05:06 07:08:09"}
    )
    photo.guess("Rex")
    assert taken(photo) == "2020-05-06T07:08:09"
    photo.embed({"exif.DateTimeOriginal": "2002-01-01T10:00:00"})
    assert taken(photo) == "2020-05-06T07:08:09"


@pytest.mark.parametrize(
    ("latitude", "longitude", "expected"),
    [
        ("33,51.6S", "151,12,36E", (-33.86, 151.21)),
        ("-33.86", "-70.5", (-33.86, -70.5)),
        ("0,0N", "10,0W", (0, -10)),
        ("0,0N", "0,0E", None),
        ("91,0N", "10,0E", None),
        ("nan", "", None),
    ],
)
def test_places(photo, latitude, longitude, expected):
    photo.edit(latitude=latitude, longitude=longitude)
    assert photo.read().capture.place == (expected and pytest.approx(expected))


def test_a_receiver_without_a_fix_gives_no_place(photo):
    photo.embed(exif={"GPSInfo.GPSLatitude": "0/0 0/0 0/0", "GPSInfo.GPSLongitude": "0/0 0/0 0/0"})
    assert photo.read().capture.place is None
