"""What a notebook is drawn from, gathered far more cheaply than the notebook itself."""

from hashlib import blake2b

import msgspec

from engine.journal.moment import Moment
from engine.model.notebook import NOTEBOOKS, houses
from engine.model.players import Home
from engine.model.state import State
from engine.model.tidings import unlisted_homes
from engine.viewers import Id
from engine.views.player.notebook import latecomers, noted_facts, own_home


class _ListDigest:
    """A digest of the plan and the public list, worked out again only when either differs.

    They are compared by value, so that no secret change of the state makes a reply slower.
    """

    def __init__(self) -> None:
        self._latest: tuple[object, bytes] = (None, b"")

    def __call__(self, state: State, listed: dict[Id, Home | None]) -> bytes:
        names = list(map(state.names.__getitem__, listed))
        profiles = list(map(state.profiles.get, listed))
        parts, (known, digest) = (state.camp, listed, names, profiles), self._latest
        if parts != known:
            # By name: the order of entry could tell who was known to the game first.
            people = sorted(zip(names, listed.values(), profiles, strict=True), key=lambda p: p[0])
            digest = blake2b(msgspec.msgpack.encode((state.camp, people))).digest()
        self._latest = parts, digest
        return digest


_list_digest = _ListDigest()


def notebook_sources(moment: Moment, player: Id) -> object:
    """Plain values that change whenever `notebook_view` does, and with no secret."""
    state = moment.state
    pair = state.pair_of(player)
    book = moment.documents.get(NOTEBOOKS, pair.id)
    listed = houses(state)
    # By today's names: whether a record was merged into another is a secret.
    written_of = (state.merged.get(it.person or "", it.person) for it in book.entries)
    return (
        _list_digest(state, listed),
        # The entries too, since a restored backup counts the same revisions over again.
        book.revision,
        [(it.name, it.belief, it.note, it.wanted) for it in book.entries],
        [state.names[who] if who in listed else None for who in written_of],
        noted_facts(state, player, book),
        [(state.names[who], state.profile(who)) for who in pair.members],
        own_home(state, player),
        unlisted_homes(state.counted),
        sorted(state.names[who] for who in latecomers(state, pair.members)),
    )
