"""What players have sent that waits for a master, and the order in which he should take it."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from engine.actions.people_fields import question as name_question
from engine.model.course import is_finished
from engine.model.evidence import (
    answer_label,
    person_asked,
    question_label,
    subject_name,
    true_answer,
)
from engine.model.labels import home_label
from engine.model.matching import whole_roll
from engine.model.odd_spots import odd_spot
from engine.model.place import place
from engine.model.state import PendingItem, PendingKind, State
from engine.rules.decks import would_put_out
from engine.viewers import Id
from engine.views.master.verdicts import Verdict, kill_caution, likely_victims, verdict
from geo.base.language import _
from geo.plane import distance_m

BY_URGENCY: tuple[PendingKind, ...] = (
    "help",
    "kill",
    "move",
    "ritual",
    "overflow",
    "message",
    "unmatched",
)
"""A child comes first. A victim plays on meanwhile, a move must be answered before the freeze, and
a caster stands waiting. A name can wait."""
IN_SIGHT = 3
"""Of one sender's items of one kind. A page folds the rest away."""
_WORKED_OUT = 20
"""Items of each kind that get what is slow to work out, such as a shift or suggestions."""


class Waiting(Struct, frozen=True):
    action: Id
    at: datetime
    kind: PendingKind
    player: str
    player_id: Id
    pair: str
    text: str
    caution: str
    question: str
    """What a ritual asks, with the answer that approving would give."""
    shift_m: float | None
    """How far a move would shift the Place."""
    suggestions: tuple[str, ...]
    """Who may have been meant by an accusation, or by a reported killing."""
    puts_out: bool
    """Whether approving an accusation would, as the deck now stands, put the team out."""
    verdict: Verdict | None = None
    """On a reported killing."""

    @property
    def is_routine(self) -> bool:
        """Whether it may be approved among others, as there is nothing to warn of."""
        return (self.kind == "move" or bool(self.question)) and not self.caution


def waiting(state: State) -> list[Waiting]:
    """Oldest first."""
    found = []
    of_sender: Counter[tuple[Id, PendingKind]] = Counter()
    in_sight: Counter[PendingKind] = Counter()
    for item in (it for it in state.pending.values() if matters(it, state)):
        of_sender[item.player, item.kind] += 1
        is_in_sight = of_sender[item.player, item.kind] <= IN_SIGHT
        in_sight[item.kind] += is_in_sight
        found.append(_waiting(state, item, is_in_sight and in_sight[item.kind] <= _WORKED_OUT))
    return found


def matters(item: PendingItem, state: State) -> bool:
    """A move shifts the Place or gives shelter. Neither is left once its player or play is gone."""
    return item.kind != "move" or not (state.players[item.player].death or is_finished(state))


def by_sender(items: Iterable[Waiting]) -> list[list[Waiting]]:
    """Each sender's items of one kind together: the most urgent kind first, then the oldest."""
    groups: dict[tuple[str, PendingKind], list[Waiting]] = {}
    for item in items:
        groups.setdefault((item.player, item.kind), []).append(item)
    return sorted(groups.values(), key=lambda group: BY_URGENCY.index(group[0].kind))


def _waiting(state: State, item: PendingItem, worked_out: bool) -> Waiting:
    return Waiting(
        action=item.id,
        at=item.at,
        kind=item.kind,
        player=state.names[item.player],
        player_id=item.player,
        pair=state.pair_of(item.player).name,
        text=home_label(state.camp, item.home) if item.home else item.text,
        caution=_caution(state, item, worked_out),
        question=_question(state, item),
        shift_m=_shift_m(state, item) if worked_out else None,
        suggestions=_suggestions(state, item) if worked_out else (),
        puts_out=item.kind == "overflow" and would_put_out(state, item),
        verdict=verdict(state, item, item.kill) if item.kill else None,
    )


def _suggestions(state: State, item: PendingItem) -> tuple[str, ...]:
    if item.kill:
        return likely_victims(state, item.kill)
    if item.kind != "unmatched":
        return ()
    match = whole_roll(state).match(item.text)
    return (match.found,) if match.found else match.suggestions


def _question(state: State, item: PendingItem) -> str:
    if (asked := item.asked) is None:
        return ""
    question = question_label(asked.question, subject_name(asked, state))
    if asked.question == "cache":
        return _(
            "{question} Left to find: {n}.",
            question=question,
            n=sum(not it.found_by for it in state.caches.values()),
        )
    return f"{question} — {answer_label(true_answer(asked, state))}"


def _shift_m(state: State, item: PendingItem) -> float | None:
    if item.home is None:
        return None
    old, new = place(state), place(state.with_player(item.player, home=item.home))
    return round(distance_m(old, new), 1) if old and new else None


def _caution(state: State, item: PendingItem, worked_out: bool) -> str:
    if item.kill:
        return kill_caution(state, item, item.kill) if worked_out else ""
    if item.home and not item.home.building:
        return odd_spot(state, item.home.point) or ""
    asked = item.asked
    if asked and asked.question in ("plays", "weakness") and not person_asked(asked, state):
        # The answer to a misspelt name would be a false “no”.
        return name_question(asked.about, whole_roll(state).match(asked.about), state).message
    for_numbers = item.kind == "ritual" and (not asked or asked.question == "numbers")
    if for_numbers and state.pair_of(item.player).reveals and not state.frozen:
        return _("This pair has had numbers before. A repeat can betray the Place.")
    return ""
