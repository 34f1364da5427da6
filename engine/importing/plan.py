"""A camp plan, with the kinds that a master chose for its shapes."""

from collections.abc import Callable

from engine.importing.draft import Draft
from geo.base.language import _, ngettext
from geo.camp import Feature
from geo.plan import write_plan
from geo.readers.plans import settle, sketch
from geo.readers.records import Record

Reassign = Callable[[list[Feature]], list[Feature]]
"""Takes a file's shapes, and returns those to keep with the kinds that they are to have."""


def load_plan(draft: Draft, records: list[Record], reassign: Reassign) -> None:
    draft.shapes = sketch(records, draft.report)
    if not draft.shapes and draft.report.problems:
        return
    old, camp = draft.state.camp, settle(reassign(draft.shapes), draft.report)
    if write_plan(camp) == write_plan(old):
        draft.unchanged += len(camp.features)
        return
    draft.add("set_camp", {"plan": write_plan(camp)})
    notes = draft.report.warnings
    if old.features:
        notes.append(_("This replaces the whole of the present plan."))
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
