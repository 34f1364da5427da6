"""What a game remembers of how it was run. It bears on no rule, so it is outside the journal."""

from datetime import datetime, timedelta

from msgspec import Struct

from engine.model.documents import DocumentCollection, Documents

LATEST = "latest"
"""The key of each collection's one document."""

_TOLD_FOR = timedelta(days=1)


class Restore(Struct, frozen=True):
    at: datetime
    """A whole minute, since a view may change with the time only then."""
    to: datetime
    """The backup's last action."""


RESTORES: DocumentCollection[Restore | None] = DocumentCollection("restores", Restore | None, None)

PRINTED_ADDRESS: DocumentCollection[str] = DocumentCollection("printed_address", str, "")
"""Where phones were first let in, until a master says that the cards were printed again."""


def recent_restore(documents: Documents, now: datetime) -> Restore | None:
    restore = documents.get(RESTORES, LATEST)
    return restore if restore and now < restore.at + _TOLD_FOR else None
