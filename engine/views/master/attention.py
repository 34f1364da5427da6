"""The rules' warnings that need a master's attention."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.course import is_finished, is_unrecorded
from engine.model.freeze import AtFreeze
from engine.model.hiding import off_safe_ground
from engine.model.homes import is_adrift
from engine.model.hosting import recent_restore
from engine.model.hunt import reported_missing
from engine.model.labels import few_names, figure_beside, time_label
from engine.model.marks import marks_are_amiss
from engine.model.matching import public_roll
from engine.model.pairs import Reveal
from engine.model.place import (
    census_in_force,
    is_moved,
    lacks_boundary,
    place,
    place_on_record,
    true_numbers,
)
from engine.model.rite.guesses import FREE_GUESSES
from engine.model.state import State
from engine.model.teams import TEAM_TITLES
from engine.model.tidings import counted_in, unlisted_homes
from engine.rules.rite.wand import needs_numbers
from engine.viewers import Id
from engine.views.master.guesses import wrong_guesses
from engine.views.master.staging import player_with_grail, players_in_cast
from engine.views.master.standings import is_time_to_warn, spoilt, teams_with_claims
from engine.views.master.time_left import is_short_of_time
from geo.base.language import _, ngettext
from geo.plane import middle_of

NEAR_OVERFLOW = 3
"""Cards of room left in a deck."""


class Alert(Struct, frozen=True):
    code: str
    text: str


def alerts(moment: Moment) -> list[Alert]:
    state = moment.state
    about = [
        _about_decks(state),
        _about_place(state),
        _about_puzzle(moment),
        _about_players(state),
        _about_hunt(state),
        _about_unlisted_homes(state),
        _about_names(state),
        _about_numbers(state),
        _about_final_game(state),
    ]
    # The Rite's record and the Wand outlast the Game.
    about = [_about_rite(moment), _about_wand(moment), *([] if state.phase == "over" else about)]
    return [alert for some in (_about_restore(moment), *about) for alert in some]


def _about_restore(moment: Moment) -> Iterator[Alert]:
    if restore := recent_restore(moment.documents, moment.now):
        text = _(
            "The game was restored from a backup, to {time}. Enter again what was done since. "
            "Players have been told to check theirs.",
            time=time_label(moment.state, restore.to),
        )
        yield Alert("restored", text)


def _about_rite(moment: Moment) -> Iterator[Alert]:
    state = moment.state
    if is_unrecorded(state) and not state.revealed:
        yield Alert("unrecorded", _("The Rite is not recorded yet. Enter it before the reveal."))
    if is_short_of_time(moment):
        yield Alert("running_late", _("The Game may end before the duel does: extend it."))
    if state.rite.duel and state.rite.duel.silent and not is_finished(state):
        yield Alert("silence", _("Nobody at the table was heard from, so the round is paused."))


def _about_wand(moment: Moment) -> Iterator[Alert]:
    if marks_are_amiss(moment.state):
        yield Alert(
            "marks",
            _(
                "A team has no mark that the Wand can hit. "
                "Check its reach in the settings, and save them to draw new marks."
            ),
        )
    count = wrong_guesses(moment).count
    if count >= FREE_GUESSES and needs_numbers(moment.state):
        text = _("The winners are guessing the True Numbers. Wrong guesses: {n}.", n=count)
        yield Alert("guessing", text)


def _about_decks(state: State) -> Iterator[Alert]:
    for team, deck in state.decks.items():
        title = _(TEAM_TITLES[team])
        if deck.out:
            yield Alert("team_out", _("{team} are out of the Game.", team=title))
        elif state.constants.max_deck - deck.cards < NEAR_OVERFLOW:
            text = ngettext(
                "{team}: {n} more card will overflow the deck.",
                "{team}: {n} more cards will overflow the deck.",
                state.constants.max_deck + 1 - deck.cards,
                team=title,
            )
            yield Alert("near_overflow", text)


def _about_place(state: State) -> Iterator[Alert]:
    counted, point = census_in_force(state), place(state)
    if lacks_boundary(counted.formula, state.camp):
        yield Alert("no_boundary", _("The formula needs a boundary, and the plan has none."))
    elif state.frozen and point is None:
        yield Alert("no_place", _("The Place froze with no homes: there is no Place and no Rite."))
    if point and (building := state.camp.building_at(point)):
        yield Alert("indoors", _("The Place is indoors: {building}.", building=building.name))
    if state.frozen and not state.rite.is_opened and is_moved(point, place_on_record(state)):
        yield Alert(
            "refreeze",
            _("The record from before the freeze has changed. The frozen Place has not."),
        )


def _about_puzzle(moment: Moment) -> Iterator[Alert]:
    state = moment.state
    # The daily week has the race's advice instead.
    if state.phase == "before" or state.rite.is_opened or state.settings.is_daily:
        return
    if shifts := spoilt(state):
        text = _(
            "A move or a joiner has shifted the Place by {metres} m, and spoilt the answers "
            "or claims of these pairs: {names}.",
            metres=figure_beside(max(shifts.values()), state.settings.tolerance_m),
            names=few_names(shifts),
        )
        yield Alert("spoilt", text)
    teams = teams_with_claims(state) if is_time_to_warn(moment) else None
    if teams is not None and not teams:
        yield Alert(
            "heading_for_cancellation",
            _("No claim is close enough yet: as it stands, the Rite would be cancelled."),
        )
    elif teams is not None and len(teams) == 1:
        yield Alert(
            "one_team",
            _(
                "Only one team has a claim that is close enough: {team}.",
                team=_(TEAM_TITLES[teams[0]]),
            ),
        )


def _about_players(state: State) -> Iterator[Alert]:
    roll = public_roll(state)

    def among(players: Iterable[Id]) -> str:
        return few_names(roll.short_names.get(state.names[it], state.names[it]) for it in players)

    living = state.living
    silent = [player.id for player in living if player.home is None]
    if names := among(p for p in silent if not state.home_of(p)):
        yield Alert("no_home", _("No home, so not counted for the Place: {names}.", names=names))
    if names := among(p for p in silent if state.home_of(p)):
        text = _("No home reported, so counted at their house on the list: {names}.", names=names)
        yield Alert("listed_home", text)
    if names := among(_strays(state)):
        yield Alert("stray_home", _("Home outside the camp: {names}.", names=names))
    homes = {player.id: home for player in living if (home := state.home_of(player.id))}
    adrift = {home for home in set(homes.values()) if is_adrift(home, state.camp)}
    if not state.frozen and (names := among(who for who in homes if homes[who] in adrift)):
        text = _(
            "These homes no longer match the plan. Save it in the editor to move them: {names}.",
            names=names,
        )
        yield Alert("adrift_home", text)
    if names := among(player.id for player in living if not player.weakness):
        yield Alert("no_weakness", _("No weakness: {names}.", names=names))
    if names := among(player.id for player in living if not player.initiated):
        yield Alert("newcomer", _("Not initiated yet: {names}.", names=names))
    claimed = [pair.claim.at for pair in state.pairs.values() if pair.claim]
    if claimed and not state.rite.is_opened and not state.settings.is_daily:
        first, freeze = min(claimed), state.settings.schedule.freeze
        if names := among(player.id for player in living if first < player.joined < freeze):
            text = _("A late joiner spoils every claim made before: {names}.", names=names)
            yield Alert("late_joiner", text)


def _about_unlisted_homes(state: State) -> Iterator[Alert]:
    if state.frozen or not state.settings.is_daily:
        return
    counted = counted_in(AtFreeze(state.listed, state.players), state) or ()
    if len(shown := unlisted_homes(counted)) > len(counted) / 2:
        text = _(
            "Most players' homes differ from the camp's list ({n} of {all}). The freeze shows "
            "such homes to every pair, which gives the Place away. Correct the list.",
            n=len(shown),
            all=len(counted),
        )
        yield Alert("unlisted_homes", text)


def _about_hunt(state: State) -> Iterator[Alert]:
    if names := few_names(it.ingredient for it in reported_missing(state)):
        yield Alert("tag_missing", _("A pair found no tag at these caches: {names}.", names=names))
    if names := few_names(it.ingredient for it in off_safe_ground(state)):
        text = _("These caches are not outdoors on safe ground: {names}.", names=names)
        yield Alert("unsafe_cache", text)


def _about_names(state: State) -> Iterator[Alert]:
    if names := few_names(f"{wrong} → {right}" for wrong, right in _duplicates(state).items()):
        yield Alert(
            "duplicate", _("Not on the list, but very like somebody who is: {names}.", names=names)
        )


def _about_final_game(state: State) -> Iterator[Alert]:
    if state.rite.has_begun:
        return
    if names := few_names(players_in_cast(state)):
        text = _("The Final Game's cast has players in it: {names}.", names=names)
        yield Alert("player_in_cast", text)
    if not state.grail and (name := player_with_grail(state)):
        text = _("The Grail is held by a player, who may not bring it: {name}.", name=name)
        yield Alert("player_with_grail", text)


def likely_duplicates(moment: Moment) -> dict[str, str]:
    return _duplicates(moment.state)


def _duplicates(state: State) -> dict[str, str]:
    """Homeless players who are off the list, each with the listed non-player that he may be."""
    roll = public_roll(state)
    found: dict[str, str] = {}
    for player in state.living:
        if player.id not in state.listed and not player.home:
            match = roll.match(name := state.names[player.id])
            for other in (match.found, *match.fits, *match.near):
                if other and state.named(other) not in state.players:
                    found.setdefault(name, other)
    return found


def _strays(state: State) -> list[Id]:
    """A home is checked when it is given, but the plan may come or change afterwards."""
    homes = {player.id: home for player in state.living if (home := state.home_of(player.id))}
    if state.camp.ground or not homes:
        outside = {home for home in set(homes.values()) if not state.camp.holds(home.shape)}
        return [player for player, home in homes.items() if home in outside]
    middle = middle_of(home.point for home in homes.values())
    return [player for player, home in homes.items() if not middle.is_near(home.point)]


def _about_numbers(state: State) -> Iterator[Alert]:
    told = [pair for pair in state.pairs.values() if pair.reveals]
    if not told or state.rite.shifted_place:
        return
    freeze = state.settings.schedule.freeze
    if names := few_names(p.name for p in told if sum(r.at < freeze for r in p.reveals) > 1):
        text = _("Told numbers more than once, which can betray the Place: {names}.", names=names)
        yield Alert("repeated_numbers", text)
    numbers = true_numbers(state) or (None, None)
    if names := few_names(pair.name for pair in told if _is_stale(pair.reveals, *numbers)):
        yield Alert("stale_numbers", _("Their numbers have gone stale: {names}.", names=names))


def _is_stale(reveals: Iterable[Reveal], east: int | None, north: int | None) -> bool:
    """Whether the latest that was told of either number is no longer true."""
    told = east, north
    for reveal in reveals:
        told = (
            told[0] if reveal.east is None else reveal.east,
            told[1] if reveal.north is None else reveal.north,
        )
    return told != (east, north)
