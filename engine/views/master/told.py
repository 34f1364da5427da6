"""What may be told aloud: the part of the record that the story and the week's slider show."""

from collections.abc import Iterator

from engine.actions.base import Row
from engine.actions.gate import step
from engine.journal.journal import Journal
from engine.journal.moment import Moment
from engine.rules.pending import Approve, Dismiss
from engine.rules.rite.incidents import CauseIncident
from engine.rules.rite.turns import BotTry, Lapse
from engine.views.map_feature import MapFeature, plan_features
from engine.views.master.map import master_map

TOLD_VERBS = frozenset(
    {
        *("create_game", "reschedule", "change_settings", "set_formula", "release_rules"),
        *("start", "freeze", "refreeze", "end", "reveal_game"),
        *("set_camp", "edit_camp", "lay_out_rooms"),
        *("add_people", "remove_person", "rename", "merge_people"),
        *("form_pair", "add_double", "draw_teams", "set_team", "initiate", "set_weakness"),
        *("report_home", "claim_place", "accuse", "match_accusation"),
        *("reward", "penalise", "put_out", "record_lot", "outage", "silence"),
        *("join_final_masters", "record_kill", "report_kill", "sentence", "bring_grail"),
        *(
            "call_rite",
            "gather",
            "seat_bot",
            "mark_present",
            "admit",
            "open_rite",
            "set_representative",
        ),
        *("start_round", "play_card", "bot_try", "lapse", "pause_round", "resume_round"),
        *("use_ingredient", "cause_incident", "record_round", "end_rite", "extend_game"),
        *("give_numbers", "waive_numbers", "shift_place", "announce_consequences"),
    }
)
"""Listed, so that a new action is private until somebody decides otherwise."""

_TOLD_LAYERS = (
    "home",
    "dead",
    "trail",
    "place",
    "tolerance",
    "claim",
    "killing",
    "shift",
    "shifted_place",
)


def told_map(moment: Moment) -> list[MapFeature]:
    layers = (*_TOLD_LAYERS, "mark") if moment.state.rite.spell else _TOLD_LAYERS
    told = (it for it in master_map(moment) if it.kind in layers)
    return [*plan_features(moment.state.camp), *told]


def told_rows(journal: Journal, positions: range) -> Iterator[Row]:
    """Of these positions of the timeline. What waited is told once, by its approval."""
    answers = [row.action for row in journal.timeline if isinstance(row.action, Approve | Dismiss)]
    waited = {*(it.action for it in answers), *journal.state.pending}
    for row in _not_undone(journal, positions):
        about = journal.by_id[row.action.action] if isinstance(row.action, Approve) else row
        if about.action.verb() not in TOLD_VERBS or row.meta.id in waited:
            continue
        # The new rule is secret until its round ends.
        is_incident = isinstance(row.action, CauseIncident)
        yield Row(row.meta, row.action.but(rule=None)) if is_incident else row


def _not_undone(journal: Journal, positions: range) -> Iterator[Row]:
    """A lapse or a bot's try that was undone stays in the timeline, and does nothing."""
    state = None
    for position in positions:
        row = journal.timeline[position]
        if not isinstance(row.action, Lapse | BotTry):
            state = state and step(state, row)
            yield row
            continue
        before = state or journal.state_before(position)
        state = step(before, row)
        if state is not before:
            yield row
