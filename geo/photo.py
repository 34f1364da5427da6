"""A photo or scan of the plan: read safely, placed on the Earth, and turned north up.

A pixel is (x, y) from the top left corner. As the complex number x − iy it goes onto the plane by
one multiplication, which scales and turns it, and one addition.
"""

import cmath
import math
import struct
from io import BytesIO

from msgspec import Struct
from PIL import ExifTags, Image, ImageOps

from geo.base.errors import InputError
from geo.base.language import _
from geo.pdf import draw_page, is_pdf
from geo.plane import Plane, Point

MAX_PHOTO_BYTES = 25_000_000
MAX_PIXELS = 64_000_000
KEPT_SIDE = 2_400
"""Pixels along the longer side. Every phone loads the photo, over one camp router."""

SPAN_M = (10, 20_000)
"""The least and the most ground that the longer side may cover."""

_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF")
_LEAST_APART = 0.05
"""Of the longer side. Nearer points would turn a stray tap into a wrong scale."""

Pixel = tuple[float, float]


class Photo(Struct, frozen=True):
    """As it was taken, the right way up, with nothing left in it but the picture."""

    webp: bytes
    width: int
    height: int

    @property
    def side(self) -> int:
        return max(self.width, self.height)


class Placement(Struct, frozen=True):
    centre: Point
    metres_per_pixel: float
    north_deg: float
    """Where north is on the photo, clockwise from its top."""


class Overlay(Struct, frozen=True):
    """A picture with north up, clear where the photo does not reach."""

    webp: bytes
    south_west: Point
    north_east: Point
    """Its longitude runs on past 180, so that the picture stays in one piece."""


def read_page(data: bytes, page: int) -> tuple[Photo, int]:
    """A page, counted from 1, and how many there are. A picture is one page, whichever is asked."""
    if len(data) > MAX_PHOTO_BYTES:
        raise InputError(_("A photo may be at most {limit} MB.", limit=MAX_PHOTO_BYTES // 10**6))
    data, pages = draw_page(data, page, KEPT_SIDE) if is_pdf(data) else (data, 1)
    try:
        picture = _decoded(data)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except InputError:
        raise
    except (OSError, ValueError, TypeError, SyntaxError, EOFError, RuntimeError, struct.error):
        raise InputError(
            _("This is not a whole JPEG, PNG, HEIC, WebP, TIFF or PDF. Take a screenshot of it.")
        ) from None
    # A new sheet of white paper: no transparency, and no camera's notes of where and when.
    sheet = Image.new("RGB", picture.size, "white")
    sheet.paste(picture, mask=picture)
    return Photo(_webp(sheet), *sheet.size), pages


def by_two_points(
    photo: Photo, pixels: tuple[Pixel, Pixel], points: tuple[Point, Point]
) -> Placement:
    """Scale, turn and position, from where two spots of the photo really are."""
    first, second = _from_middle(photo, pixels)
    plane = Plane.around(points)
    start, end = (complex(*plane.xy(point)) for point in points)
    factor = (end - start) / (second - first)
    middle = start - factor * first
    centre = plane.point(middle.real, middle.imag)
    return _checked(photo, Placement(centre, abs(factor), math.degrees(cmath.phase(factor)) % 360))


def by_length(
    photo: Photo, pixels: tuple[Pixel, Pixel], length_m: float, north_deg: float, centre: Point
) -> Placement:
    """The scale, from how far apart two spots of the photo really are."""
    first, second = _from_middle(photo, pixels)
    return _checked(photo, Placement(centre, length_m / abs(second - first), north_deg % 360))


def north_up(photo: Photo, placement: Placement) -> Overlay:
    with Image.open(BytesIO(photo.webp), formats=["WEBP"]) as picture:
        turned = picture.convert("RGBA").rotate(
            placement.north_deg, Image.Resampling.BICUBIC, expand=True
        )
    east_m, north_m = (side * placement.metres_per_pixel / 2 for side in turned.size)
    plane, lon = Plane(placement.centre), placement.centre.lon
    half_deg = (plane.point(east_m, 0).lon - lon) % 360
    return Overlay(
        _webp(turned),
        Point(plane.point(0, -north_m).lat, lon - half_deg),
        Point(plane.point(0, north_m).lat, lon + half_deg),
    )


def _decoded(data: bytes) -> Image.Image:
    with Image.open(BytesIO(data), formats=_formats_for(data)) as file:
        if file.width * file.height > MAX_PIXELS:
            raise _too_many_pixels()
        file.draft(None, (KEPT_SIDE, KEPT_SIDE))
        file.load()
        orientation = file.getexif().get(ExifTags.Base.Orientation)
        picture = _smooth(file)
        picture.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.LANCZOS)
        picture = picture.convert("RGBA")
    # Turning a picture writes its other tags out again, and fails on one that a camera got wrong.
    picture.info.clear()
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(picture)


def _formats_for(data: bytes) -> tuple[str, ...]:
    if data[4:8] != b"ftyp":
        return _FORMATS
    try:
        from pi_heif import register_heif_opener  # large, and needed only for an iPhone's photos
    except ModuleNotFoundError:
        raise InputError(
            _("This laptop cannot read HEIC. Save the photo as JPEG, or take a screenshot of it.")
        ) from None
    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return ("HEIF",)


def _smooth(picture: Image.Image) -> Image.Image:
    """In a mode that shrinks well. A full-sized copy is costly, so most need none."""
    if picture.mode.startswith("I;16"):
        # A scanner's 16 bits would be clipped to white, not scaled.
        return picture.convert("I").point(lambda level: level / 257).convert("L")
    if picture.mode == "P" or "transparency" in picture.info:
        return picture.convert("RGBA")
    return picture.convert("L") if picture.mode == "1" else picture


def _too_many_pixels() -> InputError:
    return InputError(_("A photo may have at most {limit} megapixels.", limit=MAX_PIXELS // 10**6))


def _webp(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "WEBP", quality=80, method=2)
    return file.getvalue()


def _from_middle(photo: Photo, pixels: tuple[Pixel, Pixel]) -> tuple[complex, complex]:
    if not all(0 <= x <= photo.width and 0 <= y <= photo.height for x, y in pixels):
        raise InputError(_("Both points must be on the photo."))
    first, second = (complex(x - photo.width / 2, photo.height / 2 - y) for x, y in pixels)
    if abs(second - first) < _LEAST_APART * photo.side:
        raise InputError(_("The points are too close together on the photo. Choose two far apart."))
    return first, second


def _checked(photo: Photo, placement: Placement) -> Placement:
    least, most = SPAN_M
    span_m = placement.metres_per_pixel * photo.side
    if not least <= span_m <= most:
        raise InputError(
            _(
                "The photo would be {span} m across, but it must be from {least} to {most} m. "
                "Check the numbers.",
                span=format(span_m, ".0f"),
                least=least,
                most=most,
            )
        )
    return placement
