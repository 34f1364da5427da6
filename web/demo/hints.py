"""What to try next. A hint follows from the seat's own view, so it is redrawn when that changes."""

from typing import NamedTuple

from engine.model.teams import TEAMS
from engine.views.master.view import MasterView
from engine.views.player.view import PlayerView
from engine.views.view import GuestView, View
from geo.base.language import N_


class Hint(NamedTuple):
    text: str
    page: str | None = None
    """The endpoint where it is done."""
    verb: str | None = None
    """The command that it asks for."""


NOTHING_LEFT = Hint(N_("Nothing is left to play. Skip to the morning."))
CAST = Hint(N_("The spell is cast. Skip to the morning for the whole story."))

# A player's.
STORY = Hint(N_("Read the story of the week: who played, and who guessed what."), "story.reveal")
OUT = Hint(N_("This player is out of the Game. Take another seat."))
AIM = Hint(N_("Your team has won. Aim the Wand."), "rite.duel", "shift_place")
SPEAK = Hint(
    N_("Your team has won. Tell the Wand the True Numbers, which casters find under “Hunt”."),
    "rite.duel",
    "give_numbers",
)
LOST = Hint(N_("Your team has lost the Rite. Go back to it, or skip to the morning."))
WON_ELSEWHERE = Hint(N_("Your team has won without you. Skip to the morning."))
OUTSIDE = Hint(N_("This player was not admitted to the Rite. Take another seat."))
PLAY = Hint(N_("Your turn. Try a card, and guess the hidden rule."), "rite.duel", "play_card")
PLAY_RUN = Hint(N_("Your turn. Try a card, or a run of several."), "rite.duel", "play_card")
WATCH = Hint(N_("Watch the other side's try: it tells you of the hidden rule."), "rite.duel")
WAIT = Hint(N_("No turn is running. Take the master's seat, and go on with the Rite."))
STAFF = Hint(N_("Run the Final Game: its cast, the Grail and the rulings."), "staff.final_game")
CLAIM = Hint(N_("Say where you think the Place is."), "player.claim", "claim_place")
REPORT = Hint(
    N_("Report a killing, and then judge it from the master's seat."),
    "killing.report",
    "report_kill",
)
WALK = Hint(N_("Your pair has made its claim. See the way there."), "way.walk")
MEET = Hint(N_("See the way to the gathering, and then skip to the Rite."), "way.walk")
ASKED = Hint(N_("Your ritual waits. Take the master's seat, and answer it."))
ASK = Hint(
    N_("Ask your artifact a question, and then approve it from the master's seat."),
    "player.hunt",
    "perform_ritual",
)
SIGN = Hint(N_("Read the day's sign, and say that your pair gave it."), "player.today", "give_sign")
QUESTION = Hint(N_("Ask whether somebody plays."), "player.today", "perform_ritual")
CLUE = Hint(N_("Take a clue to a cache."), "player.hunt", "perform_ritual")
MARK = Hint(N_("Mark whom you suspect in the notebook."), "workbench.notebook", "note_person")
BRIEFING = Hint(N_("Read this player's briefing, and then skip ahead."), "player.briefing")

# A master's.
SET_UP = Hint(N_("Go down the checklist, and then skip to the start."), "start.checklist")
ANSWER = Hint(
    N_("A caster has asked a question. Answer it under “Needs attention”."),
    "console.live_map",
    "approve",
)
SIGNS = Hint(
    N_("The week runs by itself. See who gave the sign, or take a player's seat."), "console.signs"
)
SLIPS = Hint(N_("Phones are locked up? Enter a pile of paper slips."), "slips.pile", "accuse")
JUDGE = Hint(
    N_("A player reports a killing. Judge it under “Needs attention”."),
    "console.live_map",
    "approve",
)
ROLL = Hint(N_("Call the roll: tick those who have come."), "last_night.rite", "mark_present")
GATHER = Hint(N_("See who would be admitted, and then skip to the Rite."), "last_night.rite")
DEAL = Hint(N_("Deal the next round."), "last_night.rite", "start_round")
RESUME = Hint(N_("The round is paused. Let it go on."), "last_night.rite", "resume_round")
REFEREE = Hint(
    N_("The bot plays for both teams. You see both hands and the rule."), "last_night.rite"
)
WINNERS = Hint(N_("The winners hold the Wand. Take a seat of theirs, or skip to the morning."))
MASTERS_STORY = Hint(STORY.text, "masters_story.preview")

# A spectator's.
EMPTY_TABLE = Hint(N_("This screen shows only the Rite. Skip to it."))
GALLERY = Hint(N_("This is the Rite on a big screen: it shows no hand and no rule in play."))
OVER = Hint(N_("The Game is over. Take a player's seat, and read the story."))


def hint_for(view: View, *, is_revealed: bool) -> Hint:
    if isinstance(view, MasterView):
        return MASTERS_STORY if is_revealed else _masters(view)
    if isinstance(view, PlayerView):
        return STORY if is_revealed else _players(view)
    return OVER if is_revealed else _guests(view)


def _masters(view: MasterView) -> Hint:
    rite = view.duel
    if rite is None or view.phase == "before":
        return SET_UP
    if rite.spell:
        return CAST
    if rite.wand:
        return WINNERS
    if rite.status == "running" and rite.table:
        return RESUME if rite.table.paused else REFEREE if rite.turn else DEAL
    if rite.status != "waiting":
        return NOTHING_LEFT
    if any(it.kind == "kill" for it in view.waiting):
        return JUDGE
    if view.frozen:
        return ROLL if view.unticked else GATHER
    if any(it.question for it in view.waiting):
        return ANSWER
    return SIGNS if view.sign else SLIPS


def _players(view: PlayerView) -> Hint:
    rite = view.rite
    if rite.spell:
        return CAST
    if view.is_out:
        return OUT
    if rite.wand:
        return SPEAK if rite.wand.needs_numbers else AIM
    if rite.status == "decided":
        return WON_ELSEWHERE if rite.winner == view.team else LOST
    if rite.status != "running":
        return _before_the_rite(view) if rite.status == "waiting" else NOTHING_LEFT
    if rite.table is None or rite.seat is None:
        return OUTSIDE
    if rite.turn is None or rite.table.paused:
        return WAIT
    if rite.turn != rite.seat:
        return WATCH
    return PLAY_RUN if rite.table.longest_run > 1 and len(rite.hand) > 1 else PLAY


def _before_the_rite(view: PlayerView) -> Hint:
    caster = view.caster
    if view.final_master:
        return STAFF
    if view.deadlines.closed or (view.deadlines.gathering and view.claim and not caster):
        return MEET
    if view.phase == "final":
        return REPORT if caster and REPORT.verb in view.allowed else WALK if view.claim else CLAIM
    if hint := _of_the_day(view):
        return hint
    if caster is None:
        return MARK if MARK.verb in view.allowed else BRIEFING
    if caster.ritual_waiting:
        return ASKED
    can_ask = ASK.verb in view.allowed and any(it.answers and it.charges for it in caster.artifacts)
    return ASK if can_ask else BRIEFING


def _of_the_day(view: PlayerView) -> Hint | None:
    if view.sign and not view.sign.given and SIGN.verb in view.allowed:
        return SIGN
    if view.week and QUESTION.verb in view.allowed:
        return QUESTION if view.questions.people else CLUE if view.questions.cache else None
    return None


def _guests(view: GuestView) -> Hint:
    if view.rite is None or view.rite.status == "waiting":
        return EMPTY_TABLE
    if view.rite.status == "running":
        return GALLERY
    if view.rite.spell:
        return CAST
    return WINNERS if view.rite.winner in TEAMS else NOTHING_LEFT
