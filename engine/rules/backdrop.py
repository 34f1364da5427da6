"""What masters put under the maps: a photo of the plan, or online tiles to trace."""

from engine.actions.base import ActionMeta, DocumentAction
from engine.actions.conditions import ANY_TIME
from engine.model.backdrop import BACKDROP, ONLY, PHOTO, TILES, Backdrop, Tiles
from engine.model.documents import DocumentChanges, Documents
from engine.model.state import State
from geo.photo import Photo


class UploadPhoto(DocumentAction, frozen=True):
    allowed_when = ANY_TIME

    photo: Photo

    def revise(self, documents: Documents, state: State, meta: ActionMeta) -> DocumentChanges:
        return PHOTO.put(ONLY, self.photo)


class PlacePhoto(DocumentAction, frozen=True):
    allowed_when = ANY_TIME

    backdrop: Backdrop

    def revise(self, documents: Documents, state: State, meta: ActionMeta) -> DocumentChanges:
        return BACKDROP.put(ONLY, self.backdrop)


class RemovePhoto(DocumentAction, frozen=True):
    allowed_when = ANY_TIME

    def revise(self, documents: Documents, state: State, meta: ActionMeta) -> DocumentChanges:
        return PHOTO.put(ONLY, None) | BACKDROP.put(ONLY, None)


class ChooseTiles(DocumentAction, frozen=True):
    allowed_when = ANY_TIME

    tiles: Tiles | None

    def revise(self, documents: Documents, state: State, meta: ActionMeta) -> DocumentChanges:
        return TILES.put(ONLY, self.tiles)
