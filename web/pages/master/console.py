"""The masters' console: the tabs Today and People, and the pages under them."""

from itertools import islice
from textwrap import shorten
from urllib.parse import urlencode, urlsplit

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from werkzeug import Response

from engine.model.clauses import CLAUSES
from engine.model.teams import TEAMS
from engine.refusals import Refusal
from engine.rules.killing import RecordKill
from engine.rules.magic import INGREDIENT_KIND_TITLES
from engine.rules.pairs import Initiate
from engine.views.identity import viewer_for
from engine.views.master.journal import JournalReader
from engine.views.master.letters import announcements, letters_of
from engine.views.master.map import TRAIL_ON_MAP, master_map
from engine.views.master.people import people
from engine.views.master.roster import derivation, roster
from engine.views.master.signs import sign_days, signs_of_today
from engine.views.master.trail import trail
from geo.base.language import N_, _
from web.http.audience import MASTERS, Pages, local_path
from web.http.auth import let_in
from web.http.basis import sent_basis
from web.http.visit import visit
from web.pages.master.journal import with_weakness
from web.pages.shared.commands import answer
from web.ui.forms import command_from

_NOT_FOR_HOMES = ("cache", "claim", "construction", "trail")
_ENTRIES_SHOWN = 3
_LEDGER_SHOWN = 3
_WHOLE_LEDGER = 500

pages = Pages("console", MASTERS, "/master")

pages.tab(10, "live_map", N_("Today"))
pages.tab(20, "players", N_("People"))


@pages.app_template_global()
def clause_titles() -> dict[str, str]:
    """Each clause by its first words. Some are secret, so a player gets none."""
    known = CLAUSES if visit().viewer.kind == "master" else {}
    return {it: shorten(f"{it} {_(text)}", 60, placeholder="…") for it, text in known.items()}


@pages.get("/map")
def live_map() -> str:
    here = visit()
    steps = trail(here.moment, TRAIL_ON_MAP)
    features = master_map(here.moment, steps)
    return render_template(
        "master/map.html",
        # A dozen caches' names would crowd the map. Their own page has them.
        features=[replace(it, name="") if it.kind == "cache" else it for it in features],
        derivation=derivation(here.moment),
        trail=steps,
        entries=list(islice(JournalReader(here.moment).search(""), _ENTRIES_SHOWN)),
        today=signs_of_today(here.moment),
        announcements=announcements(here.moment),
    )


@pages.get("/signs")
def signs() -> str:
    return render_template("master/signs.html", days=sign_days(visit().moment))


@pages.get("/players")
def players() -> str:
    moment = visit().moment
    return render_template("master/players.html", roster=roster(moment), people=people(moment))


@pages.get("/players/<who>")
def player(who: str) -> str:
    """A person's page, with every action on him."""
    here = visit()
    person = next((it for it in people(here.moment) if it.id == who), None) or abort(404)
    for pair in roster(here.moment).pairs:
        if card := next((it for it in pair.members if it.id == who), None):
            return render_template(
                "master/player.html",
                person=person,
                player=card,
                pair=pair,
                letters=letters_of(here.moment, who),
                kinds=INGREDIENT_KIND_TITLES,
                link=here.game.links.of[who],
                features=[it for it in master_map(here.moment) if it.kind not in _NOT_FOR_HOMES],
            )
    return render_template("master/non_player.html", person=person)


@pages.post("/newcomers")
def initiate() -> ResponseReturnValue:
    """Only those whom the page showed: one who has joined since stays a newcomer."""
    shown = request.form.getlist("newcomers")
    waiting = [it for it in roster(visit().moment).players if it.id in shown and not it.initiated]
    return answer(Initiate, *({"do": Initiate.verb(), "name": it.name} for it in waiting))


@pages.post("/links/<holder>")
def reissue(holder: str) -> Response:
    here = visit()
    if viewer_for(here.moment, holder) is None:
        abort(404)
    shown = {"link": holder}
    try:
        here.game.reissue(here.sender, holder, sent_basis().versions)
    except Refusal as refusal:
        if refusal.code != "stale":
            raise
        # The other master may have handed the new link out already.
        shown["kept"] = "1"
    page = urlsplit(local_path(request.form.get("back") or url_for("setup.links"))).path
    back = f"{page}?{urlencode(shown)}#new-link"
    # A master who ends his own link must not be locked out by it.
    return (
        let_in(here.game.links.of[holder], back)
        if holder == here.sender.id
        else redirect(back, 303)
    )


@pages.get("/decks")
def decks() -> str:
    record = JournalReader(visit().moment)
    most = _WHOLE_LEDGER if "whole" in request.args else _LEDGER_SHOWN
    return render_template(
        "master/decks.html",
        # One line more shows whether there are earlier ones.
        ledgers={team: record.ledger(team, most + 1) for team in TEAMS},
        most=most,
        max_deck=visit().common.constants.max_deck,
    )


@pages.get("/final-game/slip")
def kill_slip() -> str:
    return render_template("final_game/slip.html", features=master_map(visit().moment))


@pages.post("/killings")
def record_kill() -> ResponseReturnValue:
    return answer(RecordKill, with_weakness(command_from(RecordKill, request.form)))


@pages.get("/rules")
def rules() -> str:
    return render_template("rules.html", clauses=CLAUSES)
