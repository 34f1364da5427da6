"""The layers of a map, from the bottom up. Their colours and symbols are in `map.css`."""

from typing import Literal, NamedTuple

from geo.base.language import N_


class Layer(NamedTuple):
    title: str
    sign: Literal["none", "caption", "dot", "pin"]
    """How a feature is named: not at all, by its name alone, by a symbol to tap, or by both."""


LAYERS = {
    "boundary": Layer(N_("Boundary"), "none"),
    "landmark": Layer(N_("Landmarks"), "caption"),
    "forbidden": Layer(N_("Forbidden ground"), "caption"),
    "building": Layer(N_("Buildings"), "caption"),
    "room": Layer(N_("Rooms"), "caption"),
    "heat": Layer(N_("Chance of a claim"), "none"),
    "grid": Layer(N_("Grid"), "caption"),
    "reach": Layer(N_("Reach of the Wand"), "none"),
    "home_reach": Layer(N_("Reach of a home"), "none"),
    "construction": Layer(N_("The working"), "dot"),
    "trail": Layer(N_("Trail of the Place"), "dot"),
    "tolerance": Layer(N_("Close enough"), "none"),
    "cache_circle": Layer(N_("Where a cache is"), "none"),
    "shift": Layer(N_("The Wand's push"), "none"),
    "mark_line": Layer(N_("The mark is on this line"), "none"),
    "way": Layer(N_("The way"), "pin"),
    "dead": Layer(N_("The dead"), "pin"),
    "home": Layer(N_("Homes"), "pin"),
    "doubtful": Layer(N_("Doubtful"), "pin"),
    "likely": Layer(N_("Likely"), "pin"),
    "suspect": Layer(N_("Sure"), "pin"),
    "supposed_home": Layer(N_("The supposed home"), "pin"),
    "cache": Layer(N_("Caches"), "pin"),
    "killing": Layer(N_("Killings"), "pin"),
    "reported": Layer(N_("Reported killings"), "pin"),
    "claim": Layer(N_("Claims"), "pin"),
    "hypothesis": Layer(N_("Hypotheses"), "pin"),
    "guess": Layer(N_("Where the Place would be"), "pin"),
    "best": Layer(N_("Best spot to claim"), "pin"),
    "gathering": Layer(N_("Gathering"), "pin"),
    "mark": Layer(N_("The Wand's mark"), "pin"),
    "place": Layer(N_("The Place"), "pin"),
    "shifted_place": Layer(N_("The new Place"), "pin"),
}
