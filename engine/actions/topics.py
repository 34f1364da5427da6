"""Topics: the parts of the state that a command may rest on, and two people can change at once.

An action declares its grounds with them, and a page's form is refused once one has changed:

    grounds = (topics.PLAN,)                   # of the whole game, or of the player who acts
    name: Annotated[APlayer, topics.WEAKNESS]  # of whatever this field names

A topic that one rule needs may be made in that rule's file.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from engine.model.pairs import Pair
from engine.model.state import State
from engine.viewers import Id
from geo.base.language import N_


@dataclass(frozen=True, eq=False)
class Topic:
    """A part of the whole game. Only masters have its version."""

    name: str
    changed: str
    """What the sender is told."""
    value: Callable[[State], object]


@dataclass(frozen=True, eq=False)
class OwnTopic:
    """A part of the acting player. He has its version, so it holds only what he may know."""

    name: str
    changed: str
    value: Callable[[State, Id], object]


@dataclass(frozen=True, eq=False)
class TopicOf:
    """A part of the thing that a field names. Only masters have its version."""

    name: str
    changed: str
    value: Callable[[State, str], object]
    """Takes the thing's name, or the field's value if that has none."""
    subjects: Callable[[Any], Iterable[str]] = lambda value: [value]

    def of_each(self, subjects: Callable[[Any], Iterable[str]]) -> Self:
        """For a field that names several things."""
        return replace(self, subjects=subjects)


Grounds = tuple[Topic | OwnTopic, ...]

# Why a master's action rests on nothing.
ONLY_ADDS: Grounds = ()
SAME_TWICE: Grounds = ()
REFUSED_BY_RULE: Grounds = ()
CHECKED_BY_ITS_PAGE: Grounds = ()

SETTINGS_CHANGED = N_("The settings have been changed since you opened them.")
INGREDIENTS_CHANGED = N_("The ingredients have been changed since you opened them.")
_TEAMS_CHANGED = N_("The teams have been changed since you opened the page.")


def _person(state: State, name: str) -> object:
    who = state.named(name)
    return who and (who, who in state.listed, state.listed.get(who), state.profile(who))


def _weakness(state: State, name: str) -> object:
    player = state.players.get(state.named(name) or "")
    return player and (player.id, player.weakness)


def _of_pair(value: Callable[[Pair], object]) -> Callable[[State, str], object]:
    return lambda state, name: (pair := state.pair_named(name)) and value(pair)


PLAN = Topic("plan", N_("The plan has been changed since you opened it."), lambda state: state.camp)
CLAUSES = Topic("clauses", SETTINGS_CHANGED, lambda state: state.released)
DEADLINES = Topic(
    "deadlines",
    N_("The end or the hour of the Rite has been moved since you opened the page."),
    lambda state: state.made_with and (state.settings.schedule, state.rite.called),
)
TEAMS = Topic(
    "teams", _TEAMS_CHANGED, lambda state: [(it.id, it.team) for it in state.pairs.values()]
)
CLAIMS = Topic(
    "claims",
    N_("The claims have been changed since you opened the page."),
    lambda state: ([it.claim for it in state.pairs.values()], state.frozen),
)
CHARGES = Topic(
    "charges",
    N_("The casters' charges have been changed since you opened the page."),
    lambda state: state.standard_artifact,
)
OMENS = Topic(
    "omens",
    N_("An omen has been sent or withdrawn since you opened the page."),
    lambda state: state.omens,
)
SIGNS = Topic(
    "signs", N_("The signs have been changed since you opened the page."), lambda state: state.signs
)
COUNTS = Topic(
    "counts",
    N_("Counts have been released since you opened the page."),
    lambda state: state.questions_released.building_count,
)
QUESTIONS = Topic(
    "questions",
    N_("Questions have been released since you opened the page."),
    lambda state: state.questions_released.people,
)
GRAIL = Topic(
    "grail", N_("The Grail has been changed since you opened the page."), lambda state: state.grail
)
ROUND = Topic(
    "round",
    N_("The Rite has come to another round since you opened the page."),
    lambda state: state.rite.current,
)
LOT = Topic(
    "lot",
    N_("The lot has been changed since you opened the page."),
    lambda state: state.rite.opening,
)
ROUND_RULES = Topic(
    "round_rules",
    N_("The rounds' rules have been changed since you opened them."),
    lambda state: state.rite.rules,
)

HOME = OwnTopic("home", N_("The home has been changed since you opened it."), State.home_of)
CLAIM = OwnTopic(
    "claim",
    N_("Your pair's claim has been changed since you opened it."),
    lambda state, who: state.pair_of(who).claim,
)

PERSON = TopicOf("person", N_("That person has been changed since you opened the page."), _person)
WEAKNESS = TopicOf("weakness", N_("The weakness has been changed since you opened it."), _weakness)
TEAM = TopicOf("team", _TEAMS_CHANGED, _of_pair(lambda pair: pair.team))
ARTIFACTS = TopicOf(
    "artifacts",
    N_("That pair's artifacts have been changed since you opened the page."),
    _of_pair(lambda pair: [it.but(spent=0) for it in pair.artifacts]),
)
NUMBERS = TopicOf(
    "numbers",
    N_("What that pair was told of the True Numbers has changed since you opened the page."),
    _of_pair(lambda pair: pair.reveals),
)
INGREDIENT = TopicOf(
    "ingredient",
    INGREDIENTS_CHANGED,
    lambda state, name: [it for it in state.ingredients.values() if it.name == name],
)
ENDING = TopicOf(
    "ending",
    N_("The ending has been changed since you opened it."),
    lambda state, team: [it for key, it in state.rite.endings.items() if key.startswith(team)],
)
