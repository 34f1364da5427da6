"""A killing as its killer reports it (clause 4.2). It waits for a master, and tells him nothing."""

from datetime import datetime
from random import Random
from typing import Annotated, Self

from engine.actions.base import A_PLAYER, Action, ActionMeta
from engine.actions.conditions import BEFORE_GATHERING, IN_FINAL_GAME, NOT_QUIET
from engine.actions.field_types import AKillSite, Name
from engine.actions.fields import Outcome, label
from engine.actions.gate import check_alive
from engine.actions.people_fields import ASuspect
from engine.model.matching import person_meant
from engine.model.odd_spots import odd_spot
from engine.model.players import Death, KillReport
from engine.model.state import PendingItem, ReportedKill, State
from engine.refusals import Refusal
from engine.rules.killing import check_killing, died
from engine.viewers import Id
from geo.base.language import N_, _


class ReportKill(Action, frozen=True, tag="report_kill"):
    """Report one's own killing. It waits for a master, and the reply tells nothing."""

    title = N_("Report a killing")
    sentence = N_("{player} reports a killing. Victim: {victim}; by {method}; at {where}.")
    sender = A_PLAYER
    allowed_when = (*IN_FINAL_GAME, BEFORE_GATHERING, NOT_QUIET)
    may_be_late = grave = True

    victim: Annotated[ASuspect, label("Victim")]
    method: Annotated[Name, label("How it was done")]
    where: AKillSite
    meant: Outcome[Id | None] = None

    def ask_first(self, state: State, meta: ActionMeta) -> str | None:
        own = state.home_of(meta.player)
        return odd_spot(state, self.where.point, own.point if own else None)

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(meant=person_meant(state, self.victim))

    def apply(self, state: State, meta: ActionMeta) -> State:
        killer = state.players[meta.player]
        report = KillReport(meta.time, self.victim, self.method, self.where)
        kill = ReportedKill(report, self.meant, then=state.but(pending={}))
        state = state.with_player(killer.id, reported=killer.reported.append(report))
        item = PendingItem(meta.id, meta.time, killer.id, "kill", self.method, kill=kill)
        return state.with_pending(item)


def victim_of(state: State, kill: ReportedKill) -> Id | None:
    """The player who is meant, if it is one who played then."""
    person = state.merged.get(kill.victim or "", kill.victim)
    return person if person in kill.then.players else None


def weakness_then(state: State, kill: ReportedKill) -> str | None:
    victim = victim_of(state, kill)
    return kill.then.players[victim].weakness if victim else None


def check_report(state: State, killer: Id, kill: ReportedKill, *, same_method: bool) -> None:
    """Refuse a report that does not count, as of its own time."""
    report, victim = kill.report, victim_of(state, kill)
    if victim is None:
        raise Refusal("unknown_name", _("No player is named “{name}”.", name=report.victim))
    for player in (victim, killer):
        # An earlier report may have been approved since this one came.
        if is_dead_by(state, player, report.at):
            check_alive(state, player)
    method = (same_method and weakness_then(state, kill)) or report.method
    check_killing(kill.then, killer, victim, method, report.where)


def is_dead_by(state: State, player: Id, time: datetime) -> bool:
    death = state.players[player].death
    return death is not None and death.at <= time


def confirmed(state: State, killer: Id, kill: ReportedKill) -> State:
    """The state with the victim dead since the time of the report."""
    report, victim = kill.report, victim_of(state, kill)
    method = weakness_then(state, kill) or report.method
    death = Death(report.at, method, killer, report.where.point)
    return died(state, victim, death) if victim else state
