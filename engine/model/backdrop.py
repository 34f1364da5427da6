"""What lies under the maps. It bears on no rule, so it is kept outside the journal."""

from hashlib import blake2b
from typing import Self

from msgspec import Struct

from engine.model.documents import DocumentCollection
from geo.photo import Overlay, Photo, Placement, north_up

ONLY = "camp"
"""The key of the one document in each of these collections."""


class Backdrop(Struct, frozen=True):
    """A photo of the plan, in its place."""

    placement: Placement
    overlay: Overlay
    digest: str
    """It changes whenever the overlay does."""

    @classmethod
    def of(cls, photo: Photo, placement: Placement) -> Self:
        overlay = north_up(photo, placement)
        digest = blake2b(overlay.webp + repr(placement).encode(), digest_size=8).hexdigest()
        return cls(placement, overlay, digest)


class Tiles(Struct, frozen=True):
    """An online map for masters to trace."""

    url: str
    """With `{z}`, `{x}` and `{y}` in it."""
    credit: str


PHOTO: DocumentCollection[Photo | None] = DocumentCollection("photo", Photo | None, None)
"""The latest upload. Maps keep the old backdrop until it is placed."""
BACKDROP: DocumentCollection[Backdrop | None] = DocumentCollection(
    "backdrop", Backdrop | None, None
)
TILES: DocumentCollection[Tiles | None] = DocumentCollection("tiles", Tiles | None, None)
