"""The texts that a spell announces: for each team, one for each grade."""

from engine.model.rite.state import EndingKey, SpellGrade
from engine.model.teams import TEAMS, Team

Endings = dict[EndingKey, str]

KEYS: dict[Team, dict[SpellGrade, EndingKey]] = {
    "openers": {"whole": "openers", "partial": "openers_partial", "astray": "openers_astray"},
    "closers": {"whole": "closers", "partial": "closers_partial", "astray": "closers_astray"},
}


def ending_for(endings: Endings, team: Team, grade: SpellGrade | None) -> str | None:
    return endings.get(KEYS[team][grade or "whole"]) or endings.get(team)


def of_team(endings: Endings, team: Team) -> Endings:
    return {key: endings[key] for key in KEYS[team].values() if key in endings}


def filled_from(endings: Endings, spare: Endings) -> Endings:
    """A team that has an ending takes none of `spare`, so that two stories never mix."""
    lacking = (of_team(spare, team) for team in TEAMS if team not in endings)
    return {key: text for some in lacking for key, text in some.items()} | endings


def followed(endings: Endings, old: Endings, new: Endings) -> Endings:
    """Those that came from the old pack follow it to the new. Those that masters wrote stay."""
    found: Endings = {}
    for team in TEAMS:
        written = {key: it for key, it in of_team(endings, team).items() if it != old.get(key)}
        if team in endings and team not in written:
            found |= of_team(new, team)
        elif written:
            found |= of_team(endings, team)
        found |= written
    return found
