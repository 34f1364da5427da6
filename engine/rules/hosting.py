"""Keeping the address that the cards carry, so that it goes with the game to another laptop."""

from engine.actions.base import ActionMeta, DocumentAction
from engine.actions.conditions import ANY_TIME
from engine.model.documents import DocumentChanges, Documents
from engine.model.hosting import LATEST, PRINTED_ADDRESS
from engine.model.state import State


class RememberAddress(DocumentAction, frozen=True):
    allowed_when = ANY_TIME

    origin: str

    def revise(self, documents: Documents, state: State, meta: ActionMeta) -> DocumentChanges:
        return PRINTED_ADDRESS.put(LATEST, self.origin)
