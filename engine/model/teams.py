"""The two teams. In the Rite they also name the two seats."""

from typing import Literal

from geo.base.language import N_

Team = Literal["openers", "closers"]

TEAMS: tuple[Team, Team] = ("openers", "closers")

TEAM_TITLES: dict[Team, str] = {"openers": N_("Openers"), "closers": N_("Closers")}


def other(team: Team) -> Team:
    return "closers" if team == "openers" else "openers"
