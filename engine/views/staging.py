"""The Final Game as its own masters see it. They are players: see docs/reference/secrets.md."""

from datetime import datetime

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.final_game import GrailNote, Ruling
from engine.model.mentions import name_now
from engine.model.state import State
from engine.viewers import Id
from geo.base.names import natural_order


class StaffMember(Struct, frozen=True):
    name: str
    chief: bool


class PartView(Struct, frozen=True):
    name: str
    part: str


class GrailEvent(Struct, frozen=True):
    at: datetime
    by: str
    holder: str
    whole: bool
    text: str


class FinalMasterSecrets(Struct, frozen=True):
    chief: bool
    rulings: list[Ruling]
    staff: list[StaffMember]
    """Names alone, the dead among them."""
    cast: list[PartView]
    grail: list[GrailEvent]
    """Their own notes, oldest first."""
    arrived_whole: bool | None
    """What counts at the Rite, once it is open. Any sooner, it would show that the bearer does
    not play while that still helps to find the Place."""


def staging(moment: Moment, who: Id, most: int | None = None) -> FinalMasterSecrets:
    """With `most`, only so many of the latest rulings and notes."""
    state, latest = moment.state, slice(-most if most else None, None)
    masters = (it.id for it in state.players.values() if it.final_master)
    staff = [StaffMember(state.names[it], it == state.chief) for it in masters]
    cast = [PartView(name_now(state, it.who), it.part) for it in state.cast]
    return FinalMasterSecrets(
        chief=state.chief == who,
        rulings=list(state.rulings[latest]),
        staff=sorted(staff, key=lambda it: (not it.chief, natural_order(it.name))),
        cast=sorted(cast, key=lambda it: natural_order(it.name)),
        grail=[grail_event(state, note) for note in state.grail_notes[latest]],
        arrived_whole=state.grail.whole if state.grail and state.rite.is_opened else None,
    )


def grail_event(state: State, note: GrailNote) -> GrailEvent:
    holder = name_now(state, note.holder) if note.holder else ""
    return GrailEvent(note.at, state.names[note.by], holder, note.whole, note.text)
