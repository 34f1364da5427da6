"""A pair's notebook as tables and shapes, for a player's own tools. No formula is used here."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from engine.model.evidence import answer_label
from engine.model.notebook import BELIEF_TITLES
from engine.views.map_feature import plan_features
from engine.views.player.notebook import NotebookView, NotedFact, Suspect
from geo.base.language import _
from geo.camp import Camp
from geo.shapes import spot
from geo.writers import Item, Table, WrittenFeature, map_table


def notebook_sheets(notebook: NotebookView, camp: Camp, zone: ZoneInfo) -> dict[str, Table]:
    who = [_("Name"), _("Nicknames"), _("Squad"), _("Plays?"), _("The answer")]
    who += [_("Chance before the counts"), _("Ask about this person"), _("Notes")]
    where = [_("Home"), _("Room"), _("Latitude"), _("Longitude"), _("East, m"), _("North, m")]
    people = [
        [
            it.name,
            ", ".join(it.nicknames),
            it.squad,
            _(BELIEF_TITLES[it.belief]) if it.belief else None,
            None if it.known is None else answer_label(it.known),
            it.prior,
            answer_label(True) if it.wanted else None,
            it.note,
            *_where(it, camp).values(),
        ]
        for it in notebook.everybody
    ]
    facts: Table = [
        [
            it.asked,
            it.about,
            it.said if it.question == "plays" else it.answer,
            f"{it.told.at.astimezone(zone):%Y-%m-%d %H:%M}" if it.told else _("Your own count"),
            answer_label(it.used),
        ]
        for it in notebook.facts
    ]
    return {
        _("People"): [[*who, *where], *people],
        _("Facts"): [[_("Question"), _("About"), _("The answer"), _("When"), _("Use it")], *facts],
        _("Map"): map_table([Item(it.name, it.kind, it.shape) for it in plan_features(camp)]),
    }


def notebook_features(notebook: NotebookView, camp: Camp) -> Iterator[WrittenFeature]:
    """A person is a point at his home, and a count has its building's outline."""
    for it in notebook.everybody:
        properties = {
            "name": it.name,
            "kind": "person",
            "squad": it.squad,
            "belief": it.belief,
            "plays": it.known,
            "chance": it.prior,
            "wanted": it.wanted,
            "note": it.note,
        }
        yield WrittenFeature(
            spot(it.home.point) if it.home else None, properties | _where(it, camp)
        )
    yield from (_fact(fact, camp) for fact in notebook.facts)
    for part in plan_features(camp):
        yield WrittenFeature(part.shape, {"name": part.name, "kind": part.kind})


def _fact(fact: NotedFact, camp: Camp) -> WrittenFeature:
    properties = {
        "name": fact.about,
        "kind": fact.question,
        "plays" if fact.question == "plays" else "players": fact.answer,
        "told_at": fact.told.at.isoformat() if fact.told else None,
        "used": fact.used,
    }
    return WrittenFeature(camp.by_id[fact.building].shape if fact.building else None, properties)


def _where(person: Suspect, camp: Camp) -> dict[str, str | float | None]:
    home = person.home
    if home is None:
        return {}
    building = camp.building_for(home.point)
    east, north = camp.to_grid(home.point) if camp.ground else (None, None)
    return {
        "building": building.name if building else None,
        "room": home.room,
        "lat": home.point.lat,
        "lon": home.point.lon,
        "east_m": east,
        "north_m": north,
    }
