"""What rituals ask: the true answers, the charges that they cost, and the facts that they leave."""

from engine.model.matching import person_meant
from engine.model.name_keys import name_key
from engine.model.notebook import as_believed
from engine.model.pairs import Artifact, Asked, CacheCircle, Fact, Finding, Pair, RitualQuestion
from engine.model.place import census_in_force, true_numbers
from engine.model.players import Player
from engine.model.state import State
from engine.viewers import Id
from geo.base.language import N_, _
from geo.camp import Feature

QUESTION_TITLES: dict[RitualQuestion, str] = {
    "head_count": N_("How many count for the Place?"),
    "building_count": N_("How many of them live in a building?"),
    "plays": N_("Does this person play?"),
    "numbers": N_("A True Number"),
    "cache": N_("Where is a cache?"),
    "weakness": N_("What is somebody's weakness?"),
}
COUNTS: tuple[RitualQuestion, ...] = ("head_count", "building_count")
FOR_THE_NOTEBOOK: tuple[RitualQuestion, ...] = (*COUNTS, "plays")
"""The answers to these reach the whole pair. The rest are the caster's secret."""
KIND_OF: dict[RitualQuestion, str] = {
    "plays": "people",
    "weakness": "people",
    "cache": "cache",
    "building_count": "building_count",
}
"""Which of the daily week's `Questions` each one takes."""

_ASKED: dict[RitualQuestion, str] = {
    "building_count": N_("How many players live here: {about}?"),
    "plays": N_("{about}: a player?"),
    "weakness": N_("{about}: what is the weakness?"),
}


def true_answer(asked: Asked, state: State) -> int | bool | str | None:
    """As things stand or, for counts after the freeze, as they froze."""
    match asked.question:
        case "head_count":
            return len(census_in_force(state).homes)
        case "building_count":
            building, homes = building_asked(asked, state), census_in_force(state).homes
            there = (home for home in homes if state.camp.building_for(home) is building)
            return sum(1 for _home in there) if building else None
        case "plays":
            # One who has died since the freeze still counts, and his death is not told.
            player, freeze = _player_asked(asked, state), state.settings.schedule.freeze
            return player is not None and not (player.death and player.death.at < freeze)
        case "weakness":
            player = _player_asked(asked, state)
            return (player.weakness or None) if player else None
        case "numbers":
            numbers = true_numbers(state)
            return numbers[asked.about == "north"] if numbers else None
    return None


def told_at_once(asked: Asked, state: State) -> Finding:
    """The daily week's answer. It works out no Place, so its speed tells nothing."""
    answer = true_answer(asked, state)
    if asked.question != "plays":
        return Finding(answer, None)
    person = person_asked(asked, state) or ""
    for it in state.counted or ():
        if state.merged.get(it.person, it.person) == person:
            return Finding(True, None, home=it.home)
    if not answer:
        return Finding(False, None)
    home = state.home_of(person)
    return Finding(True, None, home=home and as_believed(home), counts=state.counted is None)


def building_asked(asked: Asked, state: State) -> Feature | None:
    return state.camp.by_id.get(asked.subject or "") or state.camp.building(asked.about)


def person_asked(asked: Asked, state: State) -> Id | None:
    """Whoever was meant, even if he has been renamed or merged since."""
    person = asked.subject or asked.unlisted or ""
    person = state.merged.get(person, person)
    return person if person in state.names else person_meant(state, asked.about)


def subject_name(asked: Asked, state: State) -> str:
    """What the building or the listed person is called now; anything else, as it was typed."""
    if building := state.camp.by_id.get(asked.subject or ""):
        return building.name
    person = state.merged.get(asked.subject or "", asked.subject or "")
    return state.names[person] if person in state.listed else asked.about


def is_same_question(one: Asked, other: Asked, state: State) -> bool:
    """By what the asker sees, so that it tells nothing of people off the list."""
    keys = {(it.question, name_key(subject_name(it, state))) for it in (one, other)}
    return len(keys) == 1


def question_label(question: RitualQuestion, about: str) -> str:
    if question == "numbers":
        return (
            _("The second True Number (north)")
            if about == "north"
            else _("The first True Number (east)")
        )
    return _(_ASKED[question], about=about) if question in _ASKED else _(QUESTION_TITLES[question])


def answer_label(answer: object) -> str:
    if isinstance(answer, CacheCircle) and answer.near:
        return _("near “{name}”, in the circle on the map", name=answer.near)
    if isinstance(answer, CacheCircle):
        return _("in the circle on the map")
    if isinstance(answer, bool):
        return _("yes") if answer else _("no")
    if isinstance(answer, int):
        return str(answer).replace("-", "−")
    return _("there is none") if answer is None else str(answer)


def artifact_named(pair: Pair, name: str) -> Artifact | None:
    return next((it for it in pair.artifacts if name_key(it.name) == name_key(name)), None)


def charges_left(state: State, pair: Pair, artifact: Artifact) -> int:
    """A ritual that waits holds one, which comes back if it is dismissed."""
    waiting = (state.pending[item].asked for item in state.waiting("ritual", *pair.members))
    held = sum(
        it is not None and name_key(it.artifact) == name_key(artifact.name) for it in waiting
    )
    return max(artifact.charges_left - held, 0)


def latest_facts(pair: Pair, state: State) -> dict[tuple[RitualQuestion, str], Fact]:
    """The notebook's facts, by question and subject. A newer answer replaces an older one."""
    shared = (fact for fact in pair.facts if fact.asked.question in FOR_THE_NOTEBOOK)
    return {(it.asked.question, name_key(subject_name(it.asked, state))): it for it in shared}


def _player_asked(asked: Asked, state: State) -> Player | None:
    return state.players.get(person_asked(asked, state) or "")
