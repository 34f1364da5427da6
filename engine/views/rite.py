"""The Rite, as each viewer may know it.

All are told its status, its incidents and how it ended. Those at the table (the admitted, the
representative, spectators and masters, and after a gathering every player) see what both sides
know. A side adds its own hand and
ingredients, and masters add everything.
"""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from engine.journal.moment import Moment
from engine.model.course import (
    Side,
    Status,
    has_round_left,
    is_unrecorded,
    seating,
    starting_cards,
    status,
    winner,
    winning_team,
)
from engine.model.endings import ending_for
from engine.model.marks import mark_of
from engine.model.pairs import IngredientKind
from engine.model.place import place
from engine.model.rite.cards import Card
from engine.model.rite.round import Ending, Try
from engine.model.rite.state import Effect, GradedSpell, Incident, Result, Seating
from engine.model.state import State
from engine.model.teams import TEAM_TITLES, TEAMS, Team
from engine.rules.rite.preparation import pooled
from engine.rules.rite.turns import turn_ends
from engine.rules.rite.wand import holds_wand, reach
from engine.viewers import Id, Viewer
from engine.views.map_feature import MapFeature
from engine.views.wand import WandView, aim_features, wand_view
from geo.base.language import _
from geo.base.names import natural_order
from geo.shapes import line, spot

NEWS_TRIES = 4


class RoundResult(Struct, frozen=True):
    seat: Team
    """The one that won."""
    by_masters: bool
    representative: Team | None
    """The seat that he held at the time."""
    left: dict[Team, int]
    ending: Ending | None
    turns: int
    """Taken on screen."""
    longest_run: int
    """The most cards that a turn laid there."""
    rules: list[str]
    burnt: dict[Team, list[str]]


class IncidentView(Struct, frozen=True):
    round: int
    text: str
    effect: Effect | None
    seat: Team | None
    cards: int


class TableView(Struct, frozen=True, kw_only=True):
    """What both sides know. Between rounds, the pile and the tries are the last round's."""

    first: Team
    decks: dict[Team, int]
    representative: Team | None
    taken_over: bool
    """His seat had its own team at first."""
    longest_run: int
    bot: bool
    results: list[RoundResult]
    round: int | None
    """The one being played or, between rounds, the next. None if there will be none."""
    cards: dict[Team, int] | None
    """In each hand, while a round is on screen."""
    to_deal: dict[Team, int]
    """The decks after that round's incidents. Ingredients are secret until it is dealt."""
    burnt: dict[Team, list[str]] | None
    top: Card | None
    tries: tuple[Try, ...]
    rule_since: int
    refusals: int
    news: IncidentView | None
    """The latest incident, for the next few tries."""
    paused: bool
    outage: bool
    """It was paused because the server was off or asleep."""
    silent: bool
    """It paused itself because nobody at the table was heard from."""
    turn_ends: datetime | None


class PooledIngredient(Struct, frozen=True):
    name: str
    burnt_for: int | None
    """The round."""
    power: int | None
    """With the kind, for its own pair's casters alone."""
    kind: IngredientKind | None


class RiteView(Struct, frozen=True, kw_only=True):
    status: Status
    unrecorded: bool
    """The Game is over, or no roll was entered: masters may yet enter a Rite held on paper."""
    winner: Side | None
    incidents: list[IncidentView]
    spell: Team | None
    """Whose spell has been cast."""
    ending: str | None
    """What masters wrote for that spell, or announced when they won."""
    graded: GradedSpell | None = None
    """How near to its mark that spell came."""
    table: TableView | None = None
    turn: Team | None = None
    seat: Team | None = None
    allies: list[str] = []
    hand: tuple[Card, ...] = ()
    ingredients: list[PooledIngredient] = []
    wand: WandView | None = None


def rite_view(moment: Moment, viewer: Viewer) -> RiteView:
    state, rite = moment.state, moment.state.rite
    spell = winning_team(state) if rite.shifted_place else None
    grade = rite.spell.grade if rite.spell else None
    told = RiteView(
        status=status(state),
        unrecorded=is_unrecorded(state),
        winner=winner(state),
        incidents=[_incident(it) for it in rite.incidents],
        spell=spell,
        ending=ending_for(rite.endings, spell, grade) if spell else rite.consequences,
        graded=rite.spell,
    )
    seats = seating(state)
    is_outside = viewer.kind == "player" and viewer.id not in rite.admitted
    if seats is None or (is_outside and not rite.gathering):
        return told
    seat = None if is_outside else _seat(state, seats, viewer)
    now = rite.duel.round if rite.duel and told.status == "running" else None
    told = replace(
        told,
        table=_table(state, seats),
        turn=now.turn if now else None,
        seat=seat,
        hand=now.hands[seat] if now and seat else (),
        wand=wand_view(state) if _sees_wand(state, viewer) else None,
    )
    if viewer.kind != "player" or seat is None:
        return told
    allies = [state.names[who] for who in rite.admitted if state.team_of(who) == seat]
    # By name: the order of joining is not theirs to know.
    allies.sort(key=natural_order)
    return replace(told, allies=allies, ingredients=_ingredients(state, viewer.id))


def rite_features(moment: Moment, viewer: Viewer) -> list[MapFeature]:
    state, shifted = moment.state, moment.state.rite.shifted_place
    frozen = place(state) if shifted or _sees_wand(state, viewer) else None
    if frozen is None:
        return []
    # A master's map has the Place already.
    features = (
        [] if viewer.kind == "master" else [MapFeature("place", spot(frozen), _("The Place"))]
    )
    if shifted is None:
        aim = [] if viewer.kind == "master" else aim_features(moment, wand_view(state))
        return [MapFeature("reach", reach(state, frozen)), *features, *aim]
    team = winning_team(state)
    return [
        *features,
        *(mark_features(state, team) if team and state.rite.spell else []),
        MapFeature("shift", line(frozen, shifted)),
        MapFeature("shifted_place", spot(shifted), _("The new Place")),
    ]


def mark_features(state: State, *teams: Team) -> list[MapFeature]:
    return [
        MapFeature(
            "mark", spot(mark.where), _("Mark: {team}", team=_(TEAM_TITLES[team])), team=team
        )
        for team in teams
        if (mark := mark_of(state, team))
    ]


def _seat(state: State, seats: Seating, viewer: Viewer) -> Team | None:
    if viewer.kind == "player":
        return state.team_of(viewer.id) if state.is_standing(viewer.id) else None
    return None if viewer.kind == "spectator" else seats.representative


def _sees_wand(state: State, viewer: Viewer) -> bool:
    if viewer.kind == "player":
        return holds_wand(state, viewer.id) and state.is_standing(viewer.id)
    return viewer.kind == "master" and winning_team(state) is not None


def _burnt(state: State, number: int) -> dict[Team, list[str]]:
    offerings = [offering for offering in state.rite.offerings if offering.round == number]
    return {seat: [it.name for it in offerings if it.seat == seat] for seat in TEAMS}


def _result(state: State, number: int, it: Result) -> RoundResult:
    rules = [rule.words() for rule in it.rules]
    tries = it.played.tries if it.played else ()
    return RoundResult(
        seat=it.winner,
        by_masters=it.by_masters,
        representative=it.representative,
        left=it.left,
        ending=it.ending,
        turns=len(tries),
        longest_run=max((len(each.cards) for each in tries if each.accepted), default=0),
        rules=rules,
        burnt=_burnt(state, number),
    )


def _table(state: State, seats: Seating) -> TableView:
    rite, duel = state.rite, state.rite.duel
    last = rite.results[-1].played if rite.results else None
    shown = duel.round if duel else last
    return TableView(
        first=seats.first,
        decks=seats.decks,
        representative=seats.representative,
        taken_over=seats.taken_over,
        longest_run=state.settings.longest_run,
        bot=rite.bot and seats.representative is not None,
        results=[_result(state, number, it) for number, it in enumerate(rite.results, start=1)],
        round=rite.current if has_round_left(state) and state.phase != "over" else None,
        cards=duel.round.left if duel else None,
        to_deal=starting_cards(state, seats, with_burns=False),
        burnt=_burnt(state, rite.current) if duel else None,
        top=shown.top if shown else None,
        tries=shown.tries if shown else (),
        rule_since=shown.rule_since if shown else 0,
        refusals=duel.round.refusals if duel else 0,
        news=_news(state),
        paused=duel is not None and duel.turn_since is None,
        outage=duel is not None and duel.outage,
        silent=duel is not None and duel.silent,
        turn_ends=turn_ends(state),
    )


def _incident(it: Incident) -> IncidentView:
    return IncidentView(it.round, it.text, it.effect, it.seat, abs(it.cards))


def _news(state: State) -> IncidentView | None:
    rite = state.rite
    if not (rite.duel and rite.incidents):
        return None
    latest = rite.incidents[-1]
    fresh = latest.round == rite.current and len(rite.duel.round.tries) < latest.tries + NEWS_TRIES
    return _incident(latest) if fresh else None


def _ingredients(state: State, who: Id) -> list[PooledIngredient]:
    player = state.players[who]
    found = []
    for held in pooled(state, state.team_of(who)):
        knows = player.role == "caster" and held.pair == player.pair and state.knows_craft(who)
        secrets = (held.power, held.kind) if knows else (None, None)
        found.append(PooledIngredient(held.name, state.rite.burnt_for(held.id), *secrets))
    return sorted(found, key=lambda ingredient: natural_order(ingredient.name))
