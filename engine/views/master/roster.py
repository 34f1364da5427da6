"""Who is who, and how the Place follows from them. For masters."""

from datetime import datetime

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.clauses import Clause
from engine.model.dealing import lacks_formula
from engine.model.final_game import Ruling
from engine.model.labels import home_label, name_of, point_label
from engine.model.pairs import Artifact, Ingredient, Pair, Reveal
from engine.model.place import census_in_force, located, miss_m, place
from engine.model.players import Death, Player, Role
from engine.model.state import State
from engine.model.teams import TEAMS, Team
from engine.viewers import Id
from engine.views.player.facts import DivinationView, FactView, divinations, fact_view
from geo.base.names import natural_order
from geo.working import explain


class DeathCard(Struct, frozen=True):
    at: datetime
    how: str
    """The weakness, or the reason for a sentence."""
    killer: str
    where: str


class Leaving(Struct, frozen=True):
    at: datetime
    action: Id


class PlayerCard(Struct, frozen=True):
    id: Id
    name: str
    role: Role
    pair: str
    team: Team
    home: str
    home_reported: bool
    weakness: str
    death: DeathCard | None
    left: Leaving | None
    initiated: bool
    final_master: bool
    chief: bool
    squad: str
    building: str
    room: str

    @property
    def dead(self) -> bool:
        return self.death is not None

    @property
    def is_gone(self) -> bool:
        return self.dead or self.left is not None


class PairCard(Struct, frozen=True):
    id: Id
    name: str
    team: Team
    members: list[PlayerCard]
    claim: str
    miss_m: float | None
    artifacts: tuple[Artifact, ...]
    ingredients: list[Ingredient]
    reveals: tuple[Reveal, ...]
    facts: list[FactView]
    divinations: list[DivinationView]


class Roster(Struct, frozen=True):
    masters: dict[Id, str]
    pairs: list[PairCard]
    players: list[PlayerCard]
    released: tuple[Clause, ...]
    grail: str
    """Its bearer's name, once it is brought."""
    grail_whole: bool
    rulings: list[Ruling]


class Derivation(Struct, frozen=True):
    formula: str
    where: str
    steps: tuple[str, ...]


class Checklist(Struct, frozen=True):
    """Which steps of the set-up are done."""

    plan: bool
    people: bool
    pairs: bool
    deal_sets_formula: bool
    homes: bool
    has_boundary: bool


def roster(moment: Moment) -> Roster:
    state = moment.state
    pairs = [_pair_card(state, pair) for pair in state.pairs.values()]
    players = [member for pair in pairs for member in pair.members]
    return Roster(
        masters={master: name_of(state, master) or "" for master in state.masters},
        pairs=sorted(pairs, key=lambda pair: (TEAMS.index(pair.team), natural_order(pair.name))),
        players=sorted(players, key=lambda player: natural_order(player.name)),
        released=state.released,
        grail=state.names[state.grail.bearer] if state.grail else "",
        grail_whole=bool(state.grail and state.grail.whole),
        rulings=list(state.rulings),
    )


def everybody(moment: Moment) -> list[str]:
    """Every name that the game has heard of, listed or not."""
    return sorted(moment.state.names.values(), key=natural_order)


def weakness_of(moment: Moment, name: str, at: datetime | None) -> str | None:
    """A player's weakness, today or as it was then."""
    then = moment.back_at(at) if at else moment
    player = then.state.players.get(moment.state.named(name) or "")
    return player.weakness if player else None


def derivation(moment: Moment) -> Derivation:
    state = moment.state
    counted, point = census_in_force(state), place(state)
    found = located(counted, state.camp) if point else None
    return Derivation(
        counted.formula.in_words(state.camp),
        point_label(state.camp, point) if point else "",
        explain(found).steps if found else (),
    )


def checklist(moment: Moment) -> Checklist:
    state = moment.state
    living = state.living
    return Checklist(
        plan=bool(state.camp.features),
        people=bool(state.listed),
        pairs={pair.team for pair in state.pairs.values()} == set(TEAMS),
        deal_sets_formula=lacks_formula(state),
        homes=bool(living) and all(player.home for player in living),
        has_boundary=state.camp.has_boundary,
    )


def _pair_card(state: State, pair: Pair) -> PairCard:
    return PairCard(
        id=pair.id,
        name=pair.name,
        team=pair.team,
        members=[_player_card(state, state.players[member]) for member in pair.members],
        claim=point_label(state.camp, pair.claim.where) if pair.claim else "",
        miss_m=miss_m(state, pair),
        artifacts=pair.artifacts,
        ingredients=[held for held in state.ingredients.values() if held.pair == pair.id],
        reveals=pair.reveals,
        facts=[fact_view(fact, state) for fact in pair.facts],
        divinations=divinations(pair, state),
    )


def _player_card(state: State, player: Player) -> PlayerCard:
    pair, home = state.pair_of(player.id), state.home_of(player.id)
    death = player.death
    return PlayerCard(
        id=player.id,
        name=state.names[player.id],
        role=player.role,
        pair=pair.name,
        team=pair.team,
        home=home_label(state.camp, home) if home else "",
        home_reported=player.home is not None,
        weakness=player.weakness or "",
        death=_death_card(state, death) if death and player.is_dead else None,
        left=Leaving(death.at, death.left_by) if death and death.left_by else None,
        initiated=player.initiated,
        final_master=player.final_master,
        chief=state.chief == player.id,
        squad=state.profile(player.id).squad,
        building=(home.building if home else None) or "",
        room=(home.room if home else None) or "",
    )


def _death_card(state: State, death: Death) -> DeathCard:
    where = point_label(state.camp, death.where) if death.where else ""
    return DeathCard(death.at, death.reason, name_of(state, death.killer or "") or "", where)
