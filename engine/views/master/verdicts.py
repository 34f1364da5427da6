"""What the rules say of a reported killing. It is the very check that approving it passes."""

from msgspec import Struct

from engine.model.homes import protects
from engine.model.labels import site_label, time_label
from engine.model.matching import whole_roll
from engine.model.odd_spots import near_home, odd_spot
from engine.model.state import PendingItem, ReportedKill, State
from engine.refusals import Code, Refusal
from engine.rules.kill_reports import check_report, victim_of, weakness_then
from geo.base.language import _


class Verdict(Struct, frozen=True):
    victim: str
    """The player who is meant, or else the name as it was typed."""
    where: str
    weakness: str | None
    """The victim's, at the time of the report."""
    refusal: Code | None
    """What `approve` would be refused with. None if the killing counts."""
    text: str
    only_words_differ: bool
    """Whether it counts if approved with `same_method`."""


def verdict(state: State, item: PendingItem, kill: ReportedKill) -> Verdict:
    report, victim = kill.report, victim_of(state, kill)
    plain, lenient = (_refusal(state, item, kill, same_method=it) for it in (False, True))
    # Being at home settles it, so the master is not left to weigh the words first.
    refusal = lenient or plain
    if refusal is None:
        text = _("By the rules it counts, as of {time}.", time=time_label(state, report.at))
    elif lenient is None:
        text = _("The words differ from the weakness. If they mean the same, it counts.")
    else:
        text = _("It does not count. {cause}", cause=refusal.message)
    return Verdict(
        victim=state.names[victim] if victim else report.victim,
        where=site_label(state.camp, report.where),
        weakness=weakness_then(state, kill),
        refusal=plain.code if plain else None,
        text=text,
        only_words_differ=plain is not None and lenient is None,
    )


def likely_victims(state: State, kill: ReportedKill) -> tuple[str, ...]:
    """The players who may be meant by a report that names none."""
    if victim_of(state, kill):
        return ()
    match = whole_roll(state).match(kill.report.victim)
    names = (match.found,) if match.found else match.suggestions
    return tuple(name for name in names if state.named(name) in kill.then.players)


def kill_caution(state: State, item: PendingItem, kill: ReportedKill) -> str:
    victim, report = victim_of(state, kill), kill.report
    earlier = (it.kill for it in state.pending.values() if it.kill and it.at < item.at)
    if any(victim_of(state, it) == item.player for it in earlier):
        return _("An earlier report names this killer as its victim. Decide that one first.")
    if victim and (death := state.players[victim].death) and death.at > report.at:
        if death.left_by:
            return _("The victim has left the Game since. If this counts, the story tells of it.")
        return _("The victim has died since. If this killing counts, it replaces that death.")
    home = kill.then.home_of(victim) if victim else None
    is_exposed = home and not protects(home, report.where, kill.then)
    near = near_home(state, home, report.where) if is_exposed else None
    return odd_spot(state, report.where.point) or near or ""


def _refusal(
    state: State, item: PendingItem, kill: ReportedKill, *, same_method: bool
) -> Refusal | None:
    try:
        check_report(state, item.player, kill, same_method=same_method)
    except Refusal as refusal:
        return refusal
    return None
