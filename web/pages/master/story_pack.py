"""The story pack: what has been dealt, its texts and lists, and its workbook."""

from io import BytesIO
from itertools import count, takewhile
from typing import Any

from flask import abort, render_template, request, send_file
from flask.typing import ResponseReturnValue

from engine.importing.pack_workbook import pack_sheets, read_pack_file
from engine.model.clauses import MASTERS_OWN
from engine.model.story_pack import BRIEFING_TITLES, ENDING_TITLES
from engine.refusals import Refusal
from engine.rules.magic import INGREDIENT_KIND_TITLES
from engine.rules.rite.incidents import EFFECT_TITLES
from engine.rules.story_pack import PART_TITLES, SetStoryPack
from engine.views.master.roster import roster
from engine.views.master.story_pack import deal_progress, last_deal, pack_of
from geo.base.errors import InputError
from geo.base.language import _
from geo.writers import write_workbook
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.maps.exports import FORMATS
from web.pages.master.files import uploaded
from web.pages.master.forecast import recommended_charges_if_known
from web.pages.shared.commands import answer
from web.ui.forms import command_from

pages = Pages("story_pack", MASTERS, "/master/pack")
pages.context_processor(
    lambda: {
        "PART_TITLES": PART_TITLES,
        "BRIEFING_TITLES": BRIEFING_TITLES,
        "ENDING_TITLES": ENDING_TITLES,
        "effects": {effect: _(title) for effect, title in EFFECT_TITLES.items()},
        "kinds": INGREDIENT_KIND_TITLES,
    }
)


@pages.app_template_global()
def next_deal() -> dict[str, Any]:
    """For the form that deals, on whichever page it stands."""
    progress = deal_progress(visit().moment)
    asks_forecast = progress.charges is None and progress.artifacts.done < progress.artifacts.of
    known = recommended_charges_if_known() if asks_forecast else None
    return {
        "progress": progress,
        "hidden": {} if known is None else {"charges": known},
        "is_slow": asks_forecast and known is None,
    }


@pages.get("")
def overview() -> str:
    return _overview()


@pages.post("")
def save() -> ResponseReturnValue:
    """One part of the pack, from its form."""
    return answer(SetStoryPack, command_from(SetStoryPack, request.form) | {"pack": _typed_part()})


@pages.get("/dealt/<who>")
def dealt(who: str) -> str:
    """What was dealt to this player's pair."""
    pairs = roster(visit().moment).pairs
    pair = next((it for it in pairs if any(member.id == who for member in it.members)), None)
    return render_template("pack/pair.html", pair=pair or abort(404))


@pages.get("/workbook")
def workbook() -> ResponseReturnValue:
    book = BytesIO(write_workbook(pack_sheets(pack_of(visit().moment)), wrap=True))
    return send_file(book, FORMATS[".xlsx"].media_type, True, "story-pack.xlsx")


@pages.post("/workbook")
def preview() -> ResponseReturnValue:
    here, source = visit(), uploaded()
    if source is None:
        return _overview(_("Choose a file, or paste a table.")), 400
    try:
        found = read_pack_file(source)
        after = here.preview({"do": SetStoryPack.verb(), "pack": found.parts})
    except (InputError, Refusal) as problem:
        return _overview(str(problem)), 400
    return render_template(
        "pack/preview.html", found=found, before=pack_of(here.moment), pack=pack_of(after)
    )


def _overview(problem: str = "") -> str:
    moment = visit().moment
    people = roster(moment)
    return render_template(
        "pack/overview.html",
        pack=pack_of(moment),
        roster=people,
        last_deal=last_deal(moment),
        withholds_clauses=set(people.released) != set(MASTERS_OWN),
        problem=problem,
    )


def _typed_part() -> dict[str, Any]:
    """Rows with nothing typed are dropped. The engine refuses whatever else is amiss."""
    form = request.form

    def rows(*names: str) -> list[tuple[str, ...]]:
        numbers = takewhile(lambda number: f"text-{number}" in form, count())
        return [tuple(form.get(f"{name}-{number}", "") for name in names) for number in numbers]

    typed: object
    match part := form.get("part", ""):
        case "briefings" | "endings":
            typed = {
                reader: form[reader]
                for reader in (*BRIEFING_TITLES, *ENDING_TITLES)
                if reader in form
            }
        case "signs" | "weaknesses" | "ingredients":
            typed = [line for line in form.get("text", "").splitlines() if line.strip()]
        case "artifacts":
            typed = [
                {"name": name, "ritual": ritual}
                for name, ritual in rows("name", "text")
                if name.strip() or ritual.strip()
            ]
        case "incidents":
            typed = [
                {"text": text, "effect": effect or None, "cards": _whole(cards or "1")}
                for text, effect, cards in rows("text", "effect", "cards")
                if text.strip()
            ]
        case _:
            typed = form.get("text", "")
    return {part: typed}


def _whole(typed: str) -> int | str:
    return int(typed) if typed.isdecimal() and len(typed) < 10 else typed
