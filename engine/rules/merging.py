"""Two records that turn out to be one person."""

from datetime import datetime
from random import Random
from typing import Annotated, Self

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import ANY_TIME
from engine.actions.fields import Outcome, label
from engine.actions.people_fields import APerson
from engine.model.evidence import (
    COUNTS,
    FOR_THE_NOTEBOOK,
    person_asked,
    subject_name,
    told_at_once,
    true_answer,
)
from engine.model.labels import SentenceParts
from engine.model.name_keys import name_key
from engine.model.notebook import as_merged
from engine.model.pairs import Fact, Pair
from engine.model.players import Notice, Profile
from engine.model.state import State
from engine.model.state_part import without
from engine.model.teams import TEAMS, Team
from engine.model.tidings import counted_at
from engine.model.week import does_casters_work
from engine.refusals import Refusal
from engine.rules.decks import dealt, named_with, weighed
from engine.viewers import Id
from geo.base.language import N_, _


class MergePeople(Action, frozen=True, tag="merge_people"):
    """Make two records one person, named as `into` is. Accusations count as if they always were."""

    title = N_("They are one person")
    sentence = N_("Two records were one person: {was} → {now}.")
    allowed_when = ANY_TIME
    moves_place = True

    name: Annotated[APerson, label("The wrong record"), topics.PERSON]
    into: Annotated[APerson, label("The right record"), topics.PERSON]
    was: Outcome[str] = ""
    now: Outcome[str] = ""

    def check(self, state: State, meta: ActionMeta) -> None:
        both = {self.name, self.into}
        if len(both) == 1:
            raise Refusal("already_done", _("That is one record already."))
        if both <= state.players.keys():
            cause = _("Both records play. First void or correct the joining of one.")
            raise Refusal("already_playing", cause)
        if state.grail and state.grail.bearer in both and both & state.players.keys():
            raise Refusal("bearer_is_player", _("Only a non-player may bring the Grail."))

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(was=state.names[self.name], now=state.names[self.into])

    def apply(self, state: State, meta: ActionMeta) -> State:
        # A player's id goes on, because his link, his pair and his letters hang on it.
        kept, gone = (
            (self.name, self.into) if self.name in state.players else (self.into, self.name)
        )
        before, state = state, _mentioning(self._with_one_record(state, kept, gone), kept, gone)
        if {kept, gone} <= before.listed.keys():
            both = f"{before.names[self.name]} → {before.names[self.into]}"
            state = state.with_notice(state.players, Notice(meta.time, "merged", both))
        for pair in before.pairs.values():
            state = _divined_again(state, pair, kept, gone, meta.time)
            state = _answered_again(before, state, pair, kept, meta.time)
        for team in TEAMS:
            state = _rescored(state, team, kept, gone, meta.id)
        for item in state.pending.values():
            if item.accused == gone:
                state = weighed(state, item.but(accused=kept))
        return state

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(self.sentence, was=self.was, now=self.now)

    def _with_one_record(self, state: State, kept: Id, gone: Id) -> State:
        name, right, wrong = (
            state.names[self.into],
            state.profile(self.into),
            state.profile(self.name),
        )
        if self.name in state.listed or self.into in state.listed:
            house = state.listed.get(self.into) or state.listed.get(self.name)
            nicknames = tuple(dict.fromkeys(right.nicknames + wrong.nicknames))
            profile = Profile(right.squad or wrong.squad, nicknames)
            is_off_site = not house and not state.off_site.isdisjoint({kept, gone})
            state = state.but(
                listed=without(state.listed, gone) | {kept: house},
                profiles=without(state.profiles, gone) | {kept: profile},
                off_site=state.off_site - {kept, gone} | ({kept} if is_off_site else set()),
            )
        earlier = {old: kept if new == gone else new for old, new in state.merged.items()}
        records = [state.records.get(it, (it,)) for it in (self.into, self.name)]
        state = state.but(
            records=without(state.records, gone) | {kept: records[0] + records[1]},
            names=without(state.names, gone),
            ids=without(state.ids, name_key(state.names[gone])),
            merged=earlier | {gone: kept},
        )
        return state.with_name(kept, name)


def _mentioning(state: State, kept: Id, gone: Id) -> State:
    """What the ended record brought, or had for a house at the freeze, passes to the other."""
    if state.counted and state.at_freeze:
        listed = as_merged(state.at_freeze.listed, state)
        state = state.but(
            counted=tuple(
                counted_at(kept, it.home, listed) if it.person == kept else it
                for it in state.counted
            )
        )
    if state.grail and state.grail.bearer == gone:
        return state.but(grail=state.grail.but(bearer=kept))
    return state


def _divined_again(state: State, pair: Pair, kept: Id, gone: Id, at: datetime) -> State:
    team = state.team_of(kept) if kept in state.players else None
    seen = tuple(
        it.but(person=kept, team=team) if it.person in (kept, gone) else it
        for it in pair.divinations
    )
    if [it.team for it in seen] != [it.team for it in pair.divinations]:
        notice = Notice(at, "answered_again", state.names[kept])
        state = state.with_notice(state.casters(pair.id), notice)
    return state.with_pair(pair.id, divinations=seen)


def _answered_again(before: State, state: State, pair: Pair, kept: Id, at: datetime) -> State:
    """The state with the pair's facts true of the one person, and the pair told which changed."""
    facts = tuple(_true_again(before, state, it, kept, at) for it in pair.facts)
    changed = (
        new.asked for old, new in zip(pair.facts, facts, strict=True) if old.finding != new.finding
    )
    told: dict[str, set[Id]] = {}
    for asked in changed:
        told.setdefault(subject_name(asked, state), set()).update(
            it
            for it in pair.members
            if asked.question in FOR_THE_NOTEBOOK or does_casters_work(state, it)
        )
    for subject, readers in told.items():
        notice = Notice(at, "answered_again" if subject else "counted_again", subject)
        state = state.with_notice(readers, notice)
    return state.with_pair(pair.id, facts=facts)


def _true_again(before: State, state: State, fact: Fact, kept: Id, at: datetime) -> Fact:
    asked = fact.asked
    if asked.question in COUNTS:
        # A count that changed together with the public list would tell everybody that he plays.
        is_public = len(before.listed) != len(state.listed)
        if is_public or fact.finding.answer != true_answer(asked, before):
            return fact
    elif asked.question in ("plays", "weakness"):
        if person_asked(asked, before) not in state.records[kept]:
            return fact
        # The name that it was asked by may be nobody's any more.
        asked = asked if asked.subject else asked.but(unlisted=kept)
    else:
        return fact
    finding = (
        told_at_once(asked, state)
        if state.settings.is_daily
        else fact.finding.but(answer=true_answer(asked, state))
    )
    if finding == fact.finding:
        return fact.but(asked=asked)
    return fact.but(at=at, asked=asked, finding=finding, doubtful=False)


def _rescored(state: State, team: Team, kept: Id, gone: Id, action: Id) -> State:
    """Take back the card for naming the ended record, unless naming the other costs it too."""
    deck, player, constants = state.decks[team], state.players.get(kept), state.constants
    if gone not in deck.named:
        return state
    ended = {gone, *(old for old, new in state.merged.items() if new == kept)}
    first = next(
        it.accusation for it in deck.ledger if it.accusation and it.accusation.accused in ended
    )
    was_playing = player is not None and player.joined <= first.at
    names = named_with(state, kept) if was_playing else {kept}
    state = state.with_deck(team, named=deck.named - {gone} | names)
    if names & deck.named:
        return dealt(state, team, -constants.wrong_accusation, action)
    if was_playing and state.team_of(kept) != team:
        return dealt(state, team, constants.right_accusation - constants.wrong_accusation, action)
    return state
