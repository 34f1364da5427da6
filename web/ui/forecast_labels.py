"""A forecast in words, for its page and for the command line."""

from engine.advice.forecast import Forecast, Outlook, Scenario
from engine.advice.outlook import MAX_IDLE_ADMITTED, MIN_BOTH_TEAMS
from geo.base.language import _, figure, ngettext
from geo.formulas import TITLES, Formula

_EDGES = (0, MAX_IDLE_ADMITTED, MIN_BOTH_TEAMS, 1)


def share(value: float) -> str:
    """A whole percentage, unless that would round it to the goal, to never or to always."""
    decimals = next((n for n in (0, 1) if round(value, n + 2) not in _EDGES), 2)
    return f"{figure(100 * value, decimals)}%"


def formula(chosen: Formula) -> str:
    title = _(TITLES[chosen.name])
    if chosen.name == "remainder":
        return _("{formula}, divisor {n}", formula=title, n=figure(chosen.divisor, 2))
    return title


def setting(chosen: Formula, charges: int) -> str:
    title = formula(chosen)
    return ngettext("{formula}; {n} charge", "{formula}; {n} charges", charges, formula=title)


def columns() -> list[str]:
    return [
        _("Right about people"),
        _("A pair is admitted"),
        _("Both teams come"),
        _("Rite cancelled"),
    ]


def cells(outlook: Outlook) -> list[list[str]]:
    return [
        [share(it) for it in (row.right, row.admitted, row.both_teams, row.cancelled)]
        for row in outlook.rows
    ]


def goal() -> str:
    return _(
        "The goal: both teams come in at least {both} of games between keen pairs, "
        "and at most {idle} of idle pairs are admitted.",
        both=share(MIN_BOTH_TEAMS),
        idle=share(MAX_IDLE_ADMITTED),
    )


def is_too_hard(outlook: Outlook) -> bool:
    return outlook.rows[-1].both_teams < MIN_BOTH_TEAMS


def is_too_easy(outlook: Outlook) -> bool:
    return outlook.rows[0].admitted > MAX_IDLE_ADMITTED


def shortfalls(outlook: Outlook) -> list[str]:
    """Each half of the goal that it misses."""
    both, idle = outlook.rows[-1].both_teams, outlook.rows[0].admitted
    found = []
    if is_too_hard(outlook):
        found.append(
            _(
                "Too hard for keen pairs: both teams come in only {share} of games.",
                share=share(both),
            )
        )
    if is_too_easy(outlook):
        found.append(_("Too easy for idle pairs: {share} of them are admitted.", share=share(idle)))
    return found


def no_setting() -> str:
    return _("No setting that was tried meets the goal on this camp. This one is the closest.")


def basis(scenario: Scenario, forecast: Forecast) -> str:
    text = _(
        "Players: {players} of {people}. Tolerance: {metres} m. Games for each row: {games}.",
        players=scenario.players,
        people=len(scenario.people),
        metres=figure(scenario.tolerance_m),
        games=" / ".join(
            dict.fromkeys(str(it.games) for it in (forecast.now, forecast.recommended))
        ),
    )
    if forecast.pairs < scenario.players // 2:
        text += " " + _(
            "Pairs that claim in each game: only {n}, so both teams will come more often.",
            n=forecast.pairs,
        )
    return text
