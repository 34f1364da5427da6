"""A camp plan, with the kinds that a master chose for its shapes."""

from engine.importing.draft import Draft
from geo.base.language import _, ngettext
from geo.camp import Camp
from geo.plan import write_plan
from geo.plan_edits import with_rooms_kept
from geo.readers.plans import settle, sketch
from geo.readers.records import Record


def load_plan(draft: Draft, records: list[Record]) -> None:
    draft.shapes = sketch(records, draft.report)
    if not draft.shapes and draft.report.problems:
        return
    old = draft.state.camp
    camp = with_rooms_kept(settle(draft.answers.reassign(draft.shapes), draft.report), old)
    if _as_drawn(camp) == _as_drawn(old):
        draft.unchanged += len(camp.features)
        return
    draft.add("set_camp", {"plan": write_plan(camp)})
    notes = draft.report.warnings
    if old.features:
        notes.append(_("This replaces the whole of the present plan."))
    if lost := max(0, len(old.of_kind("room")) - len(camp.of_kind("room"))):
        notes.append(ngettext("{n} room leaves the plan.", "{n} rooms leave the plan.", lost))
    if not camp.has_boundary:
        notes.append(_("The plan has no boundary, so the Place may fall outside the camp."))
    homes = (draft.state.home_of(player.id) for player in draft.state.living)
    if outside := sum(not camp.holds(home.shape) for home in homes if home):
        note = ngettext(
            "{n} player's home is outside this plan.",
            "{n} players' homes are outside this plan.",
            outside,
        )
        notes.append(note)


def _as_drawn(camp: Camp) -> list[str]:
    return sorted(map(repr, write_plan(camp)["features"]))
