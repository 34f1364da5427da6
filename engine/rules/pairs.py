"""Joining the Game (clauses 0.1 and 2): pairs, doubles, teams and initiation."""

from itertools import cycle
from random import Random
from typing import Annotated, Self

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import ANY_TIME, BEFORE_START, IN_PLAY
from engine.actions.field_types import APair, ATeam, Name
from engine.actions.fields import Outcome, Titles, label
from engine.actions.people_fields import APlayer, Someone
from engine.model.labels import ROLE_TITLES
from engine.model.pairs import Pair
from engine.model.players import Notice, Player, Role
from engine.model.state import State
from engine.model.stranding import vacant_role
from engine.model.teams import TEAMS, Team
from engine.model.tidings import with_pair_told
from engine.refusals import Refusal
from engine.viewers import Id
from geo.base.language import N_, _


def _check_may_join(state: State, *people: Id) -> None:
    for person in people:
        if person in state.players or people.count(person) > 1:
            raise Refusal(
                "already_playing", _("{name} is in a pair already.", name=state.names[person])
            )


def _joined(state: State, person: Id, pair: Id, role: Role, meta: ActionMeta) -> State:
    player = Player(person, pair, role, meta.time, initiated=state.phase == "before")
    state = state.but(players=state.players | {person: player})
    return state.with_pair(pair, members=(*state.pairs[pair].members, person))


def _reseated(state: State, player: Id, pair: Id, role: Role) -> State:
    """The last of a pair to go takes its ingredients along."""
    old = state.pair_of(player)
    staying = tuple(it for it in old.members if it != player)
    if all(state.players[it].death for it in staying):
        for ingredient, held in state.ingredients.items():
            if held.pair == old.id:
                state = state.with_ingredient(ingredient, pair=pair)
    state = state.with_pair(old.id, members=staying).with_player(player, pair=pair, role=role)
    return state.with_pair(pair, members=(*state.pairs[pair].members, player))


class FormPair(Action, frozen=True, tag="form_pair"):
    """Form a whole pair on one team. Its people need not be on the public list."""

    title = N_("Form a pair")
    sentence = N_("Pair {pair} is formed ({team}): caster {caster}, calculator {calculator}.")
    allowed_when = IN_PLAY
    grounds = topics.ONLY_ADDS
    may_be_late = correctable = moves_place = True

    pair: Annotated[Name, label("Name of the pair")]
    team: ATeam
    caster: Annotated[Someone, label("Caster")]
    calculator: Annotated[Someone, label("Calculator")]

    def check(self, state: State, meta: ActionMeta) -> None:
        _check_may_join(state, self.caster, self.calculator)
        if state.pair_named(self.pair):
            raise Refusal("already_playing", _("There is a pair “{name}” already.", name=self.pair))

    def apply(self, state: State, meta: ActionMeta) -> State:
        pair = meta.id
        artifacts = (state.standard_artifact,) if state.standard_artifact else ()
        formed = Pair(pair, self.pair, self.team, members=(), artifacts=artifacts)
        state = with_pair_told(state.but(pairs=state.pairs | {pair: formed}), formed, meta.time)
        state = _joined(state, self.caster, pair, "caster", meta)
        return _joined(state, self.calculator, pair, "calculator", meta)


class AddDouble(Action, frozen=True, tag="add_double"):
    """Seat a second caster or calculator in a pair: a newcomer, or one whose partner has left."""

    title = N_("Add a double")
    sentence = N_("{name} joins pair {pair} as a double ({role}).")
    allowed_when = IN_PLAY
    grounds = topics.ONLY_ADDS
    may_be_late = correctable = moves_place = True

    pair: APair
    name: Annotated[Someone, label("Name")]
    role: Annotated[Role, Titles(ROLE_TITLES), label("Role")]

    def check(self, state: State, meta: ActionMeta) -> None:
        if self.name not in state.players or not vacant_role(state, self.name):
            _check_may_join(state, self.name)
        elif state.players[self.name].pair == self.pair:
            raise Refusal("already_playing", _("That is the player's own pair."))
        elif state.team_of(self.name) != state.pairs[self.pair].team:
            raise Refusal("already_playing", _("A player cannot go over to the other team."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        if self.name in state.players:
            return _reseated(state, self.name, self.pair, self.role)
        return _joined(state, self.name, self.pair, self.role, meta)


class DrawTeams(Action, frozen=True, tag="draw_teams"):
    """Deal all pairs to the teams at random, as evenly as they go. Only before the start."""

    title = N_("Draw the teams by lot")
    sentence = N_("The teams are drawn by lot.")
    allowed_when = (BEFORE_START,)
    grounds = (topics.TEAMS,)
    grave = True

    teams: Outcome[tuple[tuple[Id, Team], ...]] = ()

    def check(self, state: State, meta: ActionMeta) -> None:
        if len(state.pairs) < len(TEAMS):
            raise Refusal("too_early", _("Form at least two pairs first."))

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        pairs = lots.sample(list(state.pairs), len(state.pairs))
        teams = lots.sample(TEAMS, len(TEAMS))
        return self.but(teams=tuple(zip(pairs, cycle(teams))))

    def apply(self, state: State, meta: ActionMeta) -> State:
        for pair, team in self.teams:
            if pair in state.pairs:
                state = state.with_pair(pair, team=team)
        return state


class SetTeam(Action, frozen=True, tag="set_team"):
    """Put one pair on a team, whatever was entered or drawn. Only as of before the start."""

    title = N_("Change a pair's team")
    sentence = N_("Pair {pair} changes team: {team}.")
    allowed_when = (BEFORE_START,)
    may_be_late = True

    pair: Annotated[APair, topics.TEAM]
    team: ATeam

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.with_pair(self.pair, team=self.team)


class Initiate(Action, frozen=True, tag="initiate"):
    """Let a newcomer read clauses 2 and 3, and those that masters have released."""

    title = N_("Initiate")
    sentence = N_("Initiation: {name}.")
    allowed_when = ANY_TIME
    grounds = topics.SAME_TWICE

    name: APlayer

    def check(self, state: State, meta: ActionMeta) -> None:
        if state.players[self.name].initiated:
            raise Refusal("already_done", _("That player is initiated already."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        state = state.with_notice([self.name], Notice(meta.time, "initiated"))
        return state.with_player(self.name, initiated=True)
