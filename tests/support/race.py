"""The daily week after its freeze, and notebooks of pairs that know much or little."""

from tests.support.week import daily, day


def frozen():
    """The tolerance is small, so that no pair comes by luck."""
    return daily(tolerance_m=2).at(day(6))


def _marks(table, calculators, player, other):
    state = table.state
    for calculator in calculators:
        for who in state.listed.keys() | state.players.keys():
            fields = {"belief": player if who in state.players else other}
            if player == "sure" and who in state.players:
                point = state.home_of(who).point
                fields["home"] = {"lat": point.lat, "lon": point.lon}
            table.do(calculator, "note_person", name=state.names[who], **fields)
    return table


def knows_all(table, *calculators):
    return _marks(table, calculators, "sure", "ruled_out")


def knows_nothing_rightly(table, *calculators):
    return _marks(table, calculators, "ruled_out", "sure")
