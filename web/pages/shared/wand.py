"""What the templates of the Wand need."""

from flask import request

from engine.model.rite.state import SpellGrade
from engine.rules.rite.wand import GRADE_TITLES
from engine.views import wand
from engine.views.map_feature import MapFeature
from engine.views.rite import RiteView
from geo.base.language import _
from web.http.audience import SIGNED_IN, Pages
from web.http.visit import visit

pages = Pages("wand", SIGNED_IN)


@pages.app_template_global()
def allowed_shifts(rite: RiteView) -> list[wand.ReachRing] | None:
    return wand.allowed_shifts(visit().moment, rite.wand)


@pages.app_template_global()
def numbers_heard() -> wand.Numbers:
    """What the winners typed. It is kept nowhere but in the page's address."""
    return request.args.get("heard_east", type=int), request.args.get("heard_north", type=int)


@pages.app_template_global()
def aim_features(rite: RiteView, typed: wand.Numbers) -> list[MapFeature]:
    return wand.aim_features(visit().moment, rite.wand, typed) if rite.wand else []


@pages.app_template_global()
def grade_title(grade: SpellGrade) -> str:
    return _(GRADE_TITLES[grade])
