"""Homes in buildings and rooms: where they are on the plan, and what they protect."""

from functools import lru_cache

from engine.model.labels import few_names
from engine.model.players import Home, KillSite
from engine.model.state import HomeKey, State
from geo.base.language import ngettext
from geo.camp import Camp, Feature
from geo.shapes import centre, reaches


def home_at(feature: Feature, camp: Camp) -> Home:
    """A building or a room, as a home."""
    if feature.building is None:
        return Home(feature.shape, centre(feature.shape), feature.name, None, feature.id)
    building = camp.by_id[feature.building]
    return Home(feature.shape, centre(feature.shape), building.name, feature.name, feature.id)


def feature_of(home: Home, camp: Camp) -> Feature | None:
    """The home's room or building on this plan.

    `set_camp` gives every shape a new id, so after it a home is known by its shape or its names.
    """
    if home.building is None:
        return None
    if found := camp.by_id.get(home.feature or "") or camp.by_shape.get((home.shape, home.room)):
        return found
    building = camp.building(home.building)
    if building is None or building.name != home.building:
        return None
    return next((it for it in camp.rooms_of(building) if it.name == home.room), building)


@lru_cache(maxsize=1024)
def is_adrift(home: Home, camp: Camp) -> bool:
    """Whether the plan now gives the home's name to another shape, or to none."""
    if home.building is None:
        return False
    found = feature_of(home, camp)
    return found is None or home_at(found, camp) != home.but(feature=found.id)


def followed(home: Home, old: Camp, new: Camp) -> Home:
    """A home once the plan has been edited. If its room has gone it is the building, and if that
    has gone too it keeps its shape and loses its names."""
    was = new.by_id.get(home.feature or "") or feature_of(home, old)
    now = was and (new.by_id.get(was.id) or new.by_id.get(was.building or ""))
    if now and now.kind in ("building", "room"):
        return home_at(now, new)
    return Home(home.shape, home.point)


def with_camp_edited(state: State, camp: Camp) -> State:
    """The state with this plan, and every home where its building or room now is."""
    known: dict[Home, Home] = {}

    def moved(home: Home | None) -> Home | None:
        if home and home not in known:
            known[home] = followed(home, state.camp, camp)
        return home and known[home]

    lost = {key: it for key, it in _homes(state).items() if it.room and not (moved(it) or it).room}
    return state.but(
        camp=camp,
        lost_rooms=state.lost_rooms | lost,
        listed={person: moved(home) for person, home in state.listed.items()},
        players={who: it.but(home=moved(it.home)) for who, it in state.players.items()},
        pending={key: it.but(home=moved(it.home)) for key, it in state.pending.items()},
    )


def with_rooms_returned(state: State, building: Feature) -> State:
    """Whoever has lived in the whole building since his room went is in it again, if it is back."""
    homes, whole = _homes(state), home_at(building, state.camp)
    listed, players, lost = dict(state.listed), dict(state.players), dict(state.lost_rooms)
    for (who, kind), was in state.lost_rooms.items():
        room = was.building == building.name and state.camp.room(building, was.room or "")
        if not room:
            continue
        del lost[who, kind]
        if homes.get((who, kind)) != whole:
            continue
        if kind == "listed":
            listed[who] = home_at(room, state.camp)
        else:
            players[who] = players[who].but(home=home_at(room, state.camp))
    return state.but(listed=listed, players=players, lost_rooms=lost)


def rooms_taken(before: State, after: State) -> list[str]:
    """A sentence on those who had a room of the plan and are left with none, if anybody is."""

    def is_in_a_room(home: Home, camp: Camp) -> bool:
        found = feature_of(home, camp) if home.room else None
        return found is not None and found.kind == "room"

    now = _homes(after)
    people = {
        key[0]: after.names[key[0]]
        for key, old in _homes(before).items()
        if (new := now.get(key)) and new.building in (None, old.building)
        if is_in_a_room(old, before.camp) and not is_in_a_room(new, after.camp)
    }
    told = ngettext(
        "{n} person is left with no room: {names}.",
        "{n} people are left with no room: {names}.",
        len(people),
        names=few_names(people.values()),
    )
    return [told] if people else []


def _homes(state: State) -> dict[HomeKey, Home]:
    return {
        **{(who, "listed"): home for who, home in state.listed.items() if home},
        **{(who, "reported"): it.home for who, it in state.players.items() if it.home},
    }


def protects(home: Home, site: KillSite, state: State) -> bool:
    """A room protects in that room alone, not above or below it. A building protects all over."""
    camp = state.camp
    own, there = feature_of(home, camp), site.indoors and feature_of(site.indoors, camp)
    if own and there and not is_adrift(home, camp):
        return own.id in (there.id, there.building)
    if home.room and site.indoors:
        return (home.building, home.room) == (site.indoors.building, site.indoors.room)
    return reaches(home.shape, site.point, state.settings.home_radius_m)
