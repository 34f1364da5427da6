import sys
from io import BytesIO

import numpy as np
import pytest
from geographiclib.geodesic import Geodesic
from PIL import ExifTags, Image

from geo import pdf
from geo.base.errors import InputError
from geo.photo import (
    KEPT_SIDE,
    MAX_PHOTO_BYTES,
    by_length,
    by_two_points,
    north_up,
    read_page,
)
from geo.plane import Point
from tests.support.paths import ROOT
from tests.support.photos import BLUE, RED, encoded, pdf_of, plan_picture

PHOTO = read_page(encoded(plan_picture()), 1)[0]
CAMP = Point(55.9, 48.9)
HEIC = ROOT / "tests/samples/plans/sideways.heic"
"""`plan_picture`, stored on its side with a note to turn it, as a phone does."""


def heic_claiming(width, height):
    before, box, after = HEIC.read_bytes().partition(b"ispe" + bytes(4))
    return before + box + width.to_bytes(4) + height.to_bytes(4) + after[8:]


def opened(webp):
    return Image.open(BytesIO(webp))


def spots(webp):
    """The middles of the red spot and the blue, as shares of the width and height."""
    red, _green, blue = np.asarray(opened(webp).convert("RGB"), dtype=int).transpose(2, 0, 1)
    solid = np.asarray(opened(webp).convert("RGBA"))[..., 3] == 255
    found = [np.argwhere(solid & (excess > 128)) for excess in (red - blue, blue - red)]
    return [((pixels.mean(axis=0) + 0.5) / red.shape)[::-1] for pixels in found]


def shown_at(overlay):
    """Where on the Earth a map shows the two spots."""
    low, high = overlay.south_west, overlay.north_east
    return [
        Point(high.lat - y * (high.lat - low.lat), low.lon + x * (high.lon - low.lon))
        for x, y in spots(overlay.webp)
    ]


def between(a, b):
    return Geodesic.WGS84.Inverse(a.lat, a.lon, b.lat, b.lon)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("red", "bearing"),
    [(CAMP, 123.7), (CAMP, 10), (CAMP, 290), (Point(-33.9, -70.6), 200), (Point(65, 179.999), 80)],
)
def test_two_known_points_land_where_they_are_however_the_photo_is_turned(red, bearing):
    end = Geodesic.WGS84.Direct(red.lat, red.lon, bearing, 360)
    known = (red, Point(end["lat2"], end["lon2"]))
    overlay = north_up(PHOTO, by_two_points(PHOTO, (RED, BLUE), known))
    misses_m = [between(a, b)["s12"] for a, b in zip(shown_at(overlay), known, strict=True)]
    assert max(misses_m) < 0.5


@pytest.mark.parametrize(("north_deg", "bearing"), [(0, 123.7), (90, 33.7), (-30, 153.7)])
def test_one_length_gives_the_scale_and_north_the_turn(north_deg, bearing):
    overlay = north_up(PHOTO, by_length(PHOTO, (RED, BLUE), 250, north_deg, CAMP))
    way = between(*shown_at(overlay))
    assert (way["s12"], way["azi1"]) == pytest.approx((250, bearing), abs=0.4)


def test_the_corners_of_a_turned_photo_are_clear():
    overlay = north_up(PHOTO, by_length(PHOTO, (RED, BLUE), 250, 45, CAMP))
    assert opened(overlay.webp).getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_photo_is_stood_upright_and_loses_its_metadata(format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "A master"
    sideways = plan_picture().transpose(Image.Transpose.ROTATE_90)
    photo = read_page(encoded(sideways, format, exif=exif, xmp=b"A master", comment="A master"), 1)[
        0
    ]
    assert (photo.width, photo.height) == (800, 600)
    assert spots(photo.webp)[0] * (800, 600) == pytest.approx(RED, abs=1)
    assert b"A master" not in photo.webp
    assert not opened(photo.webp).getexif()


def test_a_tag_that_the_camera_got_wrong_does_no_harm():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "text"
    # The artist's tag number becomes that of the resolution, which must be a fraction.
    wrong = exif.tobytes().replace(b"\x01\x3b", b"\x01\x1a")
    assert wrong != exif.tobytes()
    assert read_page(encoded(plan_picture(), "JPEG", exif=wrong), 1)[0].width == 600


@pytest.mark.slow
def test_a_large_photo_is_made_smaller():
    photo = read_page(encoded(Image.new("L", (6000, 3000)), "JPEG"), 1)[0]
    assert opened(photo.webp).size == (photo.width, photo.height) == (KEPT_SIDE, KEPT_SIDE / 2)


@pytest.mark.parametrize(
    ("mode", "colour", "format", "grey"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", 255),
        ("I;16", 0x8000, "PNG", 128),
        ("I;16B", 0x8080, "TIFF", 128),
        ("CMYK", (0, 0, 0, 127), "JPEG", 128),
        ("1", 1, "TIFF", 255),
        ("P", 0, "GIF", 0),
    ],
)
def test_a_scan_keeps_its_shade_whatever_its_colour_mode(mode, colour, format, grey):
    photo = read_page(encoded(Image.new(mode, (40, 40), colour), format), 1)[0]
    assert opened(photo.webp).getpixel((20, 20)) == pytest.approx((grey,) * 3, abs=3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"", "not a whole JPEG"),
        (lambda: b"%PDF-1.7", "take a screenshot"),
        (lambda: HEIC.read_bytes()[:700], "not a whole JPEG"),
        (lambda: HEIC.read_bytes().replace(b"ftypheic", b"ftypisom"), "not a whole JPEG"),
        (lambda: heic_claiming(9000, 8000), "at most 64 megapixels"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a whole JPEG"),
        (lambda: encoded(plan_picture(), "EPS"), "not a whole JPEG"),
        (lambda: encoded(plan_picture(), "JPEG")[:3000], "not a whole JPEG"),
        (lambda: bytes(MAX_PHOTO_BYTES + 1), "at most 25 MB"),
        (lambda: encoded(Image.new("1", (8001, 8000))), "at most 64 megapixels"),
        (lambda: encoded(Image.new("1", (14000, 14000))), "at most 64 megapixels"),
    ],
)
def test_what_is_not_a_fit_picture_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_page(data(), 1)


@pytest.mark.parametrize(
    ("pixels", "length_m", "cause"),
    [
        ((RED, (110, 100)), 50, "too close"),
        ((RED, (801, 100)), 50, "on the photo"),
        ((RED, BLUE), 0, "would be 0 m"),
        ((RED, BLUE), -100, "would be -111 m"),
        ((RED, BLUE), 1e6, "from 10 to 20000 m"),
    ],
)
def test_a_senseless_placement_is_refused(pixels, length_m, cause):
    with pytest.raises(InputError, match=cause):
        by_length(PHOTO, pixels, length_m, 0, CAMP)


def test_a_heic_photo_is_turned_upright_once_and_loses_its_notes():
    photo = read_page(HEIC.read_bytes(), 1)[0]
    assert (photo.width, photo.height) == (800, 600)
    assert np.allclose(spots(photo.webp), spots(PHOTO.webp), atol=0.01)
    assert not opened(photo.webp).getexif()


def test_a_python_with_no_heic_decoder_says_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    with pytest.raises(InputError, match="Save the photo as JPEG"):
        read_page(HEIC.read_bytes(), 1)


@pytest.mark.slow
def test_the_chosen_page_of_a_pdf_is_drawn_at_the_kept_size_however_large_the_paper():
    cover = Image.new("RGB", (60, 80), "white")
    photo, pages = read_page(pdf_of(cover, plan_picture(), resolution=2), 2)
    assert (photo.side, pages) == (KEPT_SIDE, 2)
    assert np.allclose(spots(photo.webp), spots(PHOTO.webp), atol=0.01)


@pytest.mark.slow
def test_a_pdf_that_is_locked_lacks_the_page_or_takes_too_long_is_refused(monkeypatch):
    data = pdf_of(plan_picture())
    with pytest.raises(InputError, match="only 1 page"):
        read_page(data, 2)
    keys = b"/O <%s> /U <%s>" % (b"ab" * 32, b"cd" * 32)
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 %s >> /Root" % keys
    with pytest.raises(InputError, match="password"):
        read_page(data.replace(b"/Root", lock), 1)
    monkeypatch.setattr(pdf, "MAX_SECONDS", 0)
    with pytest.raises(InputError, match="too heavy"):
        read_page(data, 1)
