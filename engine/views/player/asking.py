"""What the form for the daily week's questions offers. It is too long for every poll."""

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.evidence import latest_facts
from engine.model.notebook import NOTEBOOKS, by_name, given_entries
from engine.model.week import does_casters_work
from engine.viewers import Id
from engine.views.public import building_names
from geo.base.names import natural_order


class Asking(Struct, frozen=True):
    wanted: list[str]
    """Those whom the notebook marks to be asked about."""
    people: dict[str, tuple[str, ...]]
    """Each name to choose from, with its nicknames."""
    buildings: list[str]


def asking(moment: Moment, who: Id) -> Asking | None:
    state = moment.state
    if not state.settings.is_daily:
        return None
    pair = state.pair_of(who)
    given = given_entries(state, pair.id)
    entries = given | by_name(moment.documents.get(NOTEBOOKS, pair.id).entries, given, state)
    asked = latest_facts(pair, state)
    unasked = [it for key, it in entries.items() if ("plays", key) not in asked]
    wanted = sorted((it.name for it in unasked if it.wanted), key=natural_order)
    if not does_casters_work(state, who):
        return Asking(wanted, {}, [])
    # In the Final Game, those who are known to play may be asked about for their weakness.
    offered = sorted(
        entries.values() if state.frozen else unasked, key=lambda it: natural_order(it.name)
    )
    people = {
        it.name: state.profile(it.person or "").nicknames for it in offered if it.person != who
    }
    return Asking(wanted, people, [name for name in building_names(moment) if name])
