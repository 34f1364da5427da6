"""Everybody whom the game has heard of, player or not. For masters."""

from msgspec import Struct

from engine.journal.moment import Moment
from engine.viewers import Id
from engine.views.public import Resident, camp_list
from geo.base.names import natural_order


class Person(Struct, frozen=True):
    id: Id
    name: str
    listing: Resident | None
    """His line of the camp's list, if he has one."""
    is_off_site: bool


def people(moment: Moment) -> list[Person]:
    listed = {it.name: it for it in camp_list(moment)}
    names, off_site = moment.state.names, moment.state.off_site
    found = (Person(who, name, listed.get(name), who in off_site) for who, name in names.items())
    return sorted(found, key=lambda person: natural_order(person.name))
