"""What masters trace the plan from."""

from engine.journal.moment import Moment
from engine.model.backdrop import ONLY, PHOTO, TILES, Tiles
from geo.photo import Photo


def uploaded_photo(moment: Moment) -> Photo | None:
    return moment.documents.get(PHOTO, ONLY)


def chosen_tiles(moment: Moment) -> Tiles | None:
    return moment.documents.get(TILES, ONLY)
