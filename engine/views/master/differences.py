"""What a change to the record would do, for masters to read before they make it."""

from collections.abc import Iterator

from engine.journal.moment import Moment, Proposal
from engine.model.homes import rooms_taken
from engine.model.labels import ROLE_TITLES, few_names, home_label, point_label, time_label
from engine.model.matching import public_roll
from engine.model.pairs import Artifact, Ingredient, Pair
from engine.model.place import is_moved, place, place_on_record
from engine.model.players import Home
from engine.model.state import State
from engine.model.state_part import without
from engine.model.teams import TEAM_TITLES, TEAMS
from engine.model.tidings import unlisted_homes
from engine.rules.camp import EditCamp, LayOutRooms
from engine.rules.time import DEADLINES
from engine.viewers import Id
from engine.views.player.facts import fact_label, fact_view
from engine.views.summary import summary
from geo.base.language import _
from geo.plane import distance_m


def differences(today: Moment, preview: Moment) -> list[str]:
    """What a change to the record does, in sentences."""
    parts = (
        _of_time,
        _of_names,
        _of_place,
        _of_decks,
        _of_people,
        _of_pairs,
        _of_final_game,
        _of_letters,
        _of_set_up,
        rooms_taken,
    )
    told = [sentence for part in parts for sentence in part(today.state, preview.state)]
    return [*told, *_of_clock(today, preview), *_of_timing(today, preview)]


def plan_differences(today: Moment, preview: Moment) -> list[str]:
    """What an edit of the plan changes: whose homes follow their buildings, and the Place."""
    before, after = today.state, preview.state
    short = public_roll(before).short_names
    followers: dict[tuple[str, str | None], list[tuple[Id, float]]] = {}
    for person in {**before.players, **before.listed}:
        old, new = (
            it.home_of(person) if person in it.players else it.listed[person]
            for it in (before, after)
        )
        if old and new and old.building and _as_seen(old) != _as_seen(new):
            followers.setdefault((old.building, new.building), []).append(
                (person, distance_m(old.point, new.point))
            )
    lines = rooms_taken(before, after)
    for (was, now), people in followers.items():
        names = few_names(short.get(before.names[it], before.names[it]) for it, _metres in people)
        metres = round(max(metres for _it, metres in people))
        if now is None:
            lines.append(
                _(
                    "“{was}” is gone. These homes stay where it stood: {names}.",
                    was=was,
                    names=names,
                )
            )
        elif now != was and not metres:
            lines.append(
                _(
                    "“{was}” is now “{now}”, also in these homes: {names}.",
                    was=was,
                    now=now,
                    names=names,
                )
            )
        else:
            lines.append(
                _(
                    "{building}: these homes move, by up to {metres} m: {names}.",
                    building=now,
                    metres=metres,
                    names=names,
                )
            )
    moves = list(_of_place(before, after))
    stays = [_("The Place stays where it is.")] if place(before) and not moves else []
    return [*(lines or [_("No home moves.")]), *moves, *stays]


def as_previewed(proposal: Proposal) -> list[str]:
    """What the preview of these commands says now."""
    redraws = any(
        isinstance(row.action, EditCamp | LayOutRooms) for row, _journal in proposal.judged
    )
    return (plan_differences if redraws else differences)(proposal.before, proposal.after)


def last_layout(moment: Moment, building: Id) -> Id | None:
    """The action that last laid out the building's rooms."""
    for meta, it in reversed(moment.journal.timeline):
        if isinstance(it, LayOutRooms) and it.laid[0].id == building:
            return meta.id
    return None


def place_differences(today: Moment, preview: Moment) -> list[str]:
    return list(_of_place(today.state, preview.state))


def _as_seen(home: Home | None) -> Home | None:
    return home and home.but(feature=None)


def _of_time(before: State, after: State) -> Iterator[str]:
    for deadline in DEADLINES:
        if deadline.is_passed(before) and not deadline.is_passed(after):
            yield _(
                "Taken back: {deadline}. It will come on {time}.",
                deadline=_(deadline.name),
                time=time_label(after, deadline.time(after)),
            )
    if before.settings.extra_minutes and not after.settings.extra_minutes:
        yield _(
            "The extension is dropped. The Game will end on {time}.",
            time=time_label(after, after.settings.schedule.end),
        )


def _of_clock(today: Moment, preview: Moment) -> Iterator[str]:
    if today.clock_is_behind and not preview.clock_is_behind:
        yield _(
            "The game's time goes back from {time} to the laptop's. "
            "What was done meanwhile stands, as done just now.",
            time=time_label(today.state, today.now),
        )


def _of_timing(today: Moment, preview: Moment) -> Iterator[str]:
    """A correction's own change of time, which may show nowhere else."""
    if corrected := preview.journal.rows[-1].meta.corrects:
        old, new = (it.journal.standing[corrected].meta.time for it in (today, preview))
        if old != new:
            yield _("It counts as of {time}.", time=time_label(preview.state, new))


def _of_place(before: State, after: State) -> Iterator[str]:
    old, new = place(before), place(after)
    if old and new and is_moved(old, new):
        yield _(
            "The Place moves {metres} m, to {where}.",
            metres=round(distance_m(old, new)),
            where=point_label(after.camp, new),
        )
    elif new and not old:
        yield _("The Place appears: {where}.", where=point_label(after.camp, new))
    elif old and not new:
        yield _("There is no Place any more.")
    elif after.frozen and is_moved(place_on_record(before), place_on_record(after)):
        yield _("The frozen Place stays where it is, unless you freeze again.")
    if before.rite.shifted_place and not after.rite.shifted_place:
        yield _("The Wand is unused again.")
    if summary(before).rite != summary(after).rite:
        yield _("The course of the Rite changes.")


def _of_decks(before: State, after: State) -> Iterator[str]:
    for team in TEAMS:
        old, new, title = before.decks[team], after.decks[team], _(TEAM_TITLES[team])
        if old.cards != new.cards:
            yield _(
                "{team}: the deck goes from {old} to {new}.",
                team=title,
                old=old.cards,
                new=new.cards,
            )
        if new.out and not old.out:
            yield _("{team} are out of the Game.", team=title)
        if old.out and not new.out:
            yield _("{team} are back in the Game.", team=title)


def _of_people(before: State, after: State) -> Iterator[str]:
    for person in before.players | after.players:
        name = after.names.get(person) or before.names[person]
        if person not in after.players:
            yield _("{name} does not play any more.", name=name)
        elif person not in before.players:
            yield _("{name} plays.", name=name)
        else:
            yield from _of_player(before, after, person, name)


def _of_player(before: State, after: State, who: Id, name: str) -> Iterator[str]:
    old, new = before.players[who], after.players[who]
    if new.has_left and not old.has_left:
        yield _("{name} leaves the Game.", name=name)
    elif old.has_left and not new.death:
        yield _("{name} plays again.", name=name)
    elif old.is_dead != new.is_dead:
        yield _("{name} dies.", name=name) if new.death else _("{name} lives again.", name=name)
    if before.team_of(who) != after.team_of(who):
        yield _("{name} changes team: {team}.", name=name, team=_(TEAM_TITLES[after.team_of(who)]))
    if (old.role, before.pair_of(who).name) != (new.role, pair := after.pair_of(who).name):
        yield _("{name}: pair {pair}, {role}.", name=name, pair=pair, role=_(ROLE_TITLES[new.role]))
    if _as_seen(home := after.home_of(who)) != _as_seen(before.home_of(who)):
        yield _(
            "{name}, home: {home}.", name=name, home=home_label(after.camp, home) if home else "—"
        )
    if old.weakness != new.weakness:
        yield _("{name}, weakness: {method}.", name=name, method=new.weakness or "—")
    if new.initiated and not old.initiated:
        yield _("{name} is initiated.", name=name)
    if old.initiated and not new.initiated:
        yield _("{name} is a newcomer again.", name=name)
    if old.final_master and not new.final_master:
        yield _("{name} leaves the masters of the Final Game.", name=name)


def _of_pairs(before: State, after: State) -> Iterator[str]:
    for pair in after.pairs.values():
        if (old := before.pairs.get(pair.id)) is None:
            continue
        if old.claim != pair.claim:
            where = point_label(after.camp, pair.claim.where) if pair.claim else "—"
            yield _("Pair {pair}, claim: {where}.", pair=pair.name, where=where)
        if (held := _holdings(after, pair)) != _holdings(before, old):
            things = ", ".join(thing.name for thing in held) or "—"
            yield _("Pair {pair} now holds: {things}.", pair=pair.name, things=things)
        if len(pair.reveals + pair.divinations + pair.facts) < len(
            old.reveals + old.divinations + old.facts
        ):
            yield _("Pair {pair} loses what it was told, but may have read it.", pair=pair.name)


def _holdings(state: State, pair: Pair) -> list[Artifact | Ingredient]:
    ingredients = state.ingredients.values()
    return [
        *(it.but(spent=0) for it in pair.artifacts),
        *(it for it in ingredients if it.pair == pair.id and not it.burnt),
    ]


def _of_final_game(before: State, after: State) -> Iterator[str]:
    if before.chief != after.chief:
        chief = after.names[after.chief] if after.chief else "—"
        yield _("The chief of the Final Game: {name}.", name=chief)
    if before.cast != after.cast:
        yield _("The Final Game's cast changes.")
    if before.grail_notes != after.grail_notes:
        yield _("The Grail's history changes.")
    if before.grail != after.grail:
        if after.grail is None:
            yield _("The Grail has not been brought.")
        else:
            yield _("The Grail is whole.") if after.grail.whole else _("The Grail is broken.")


def _of_letters(before: State, after: State) -> Iterator[str]:
    def sent(state: State) -> int:
        letters = sum(len(player.letters) for player in state.players.values())
        return letters + len(state.announcements) + len(state.rulings)

    if sent(after) < sent(before):
        yield _("A message is withdrawn, but may have been read.")
    for item in without(after.pending, *before.pending).values():
        yield _("{name} waits for a master's answer.", name=after.names[item.player])


def _of_set_up(before: State, after: State) -> Iterator[str]:
    if before.camp != after.camp:
        yield _("The camp plan changes.")
    if before.caches != after.caches:
        yield _("The caches change. Printed tags may need changing too.")
    if len(after.omens) < len(before.omens):
        yield _("The omen is withdrawn, with the charges that it returned.")
    if before.listed != after.listed:
        yield _("The camp's list changes.")
    if (before.made_with, before.released) != (after.made_with, after.released):
        yield _("The settings change.")


def _of_answers(before: State, after: State) -> Iterator[str]:
    """What a merge tells pairs anew."""
    for pair in after.pairs.values():
        old = before.pairs.get(pair.id, pair)
        was = {it.id: it.finding for it in old.facts}
        told = [
            fact_label(fact_view(it, after))
            for it in pair.facts
            if was.get(it.id, it.finding) != it.finding
        ]
        told += [
            f"{after.names[new.person]} — {_(TEAM_TITLES[new.team])}"
            for then, new in zip(old.divinations, pair.divinations, strict=False)
            if new.team and new.team != then.team
        ]
        for answer in dict.fromkeys(told):
            yield _("Pair {pair} is answered again: {answer}", pair=pair.name, answer=answer)
    if unlisted_homes(before.counted) != unlisted_homes(after.counted):
        yield _("Every pair will see a change in the counted homes that the list does not give.")


def _of_names(before: State, after: State) -> Iterator[str]:
    merged = without(after.merged, *before.merged)
    for gone, kept in merged.items():
        if not before.names.keys() >= {gone, kept}:
            continue
        both = {"one": before.names[gone], "other": before.names[kept], "name": after.names[kept]}
        yield _("“{one}” and “{other}” become one person: {name}.", **both)
        if kept in after.players:
            yield _("The player keeps the link, the pair, the letters and the notebook.")
        yield from _of_answers(before, after)
    for person, name in without(after.names, *merged.values()).items():
        if before.names.get(person, name) != name:
            yield _("A name is corrected: {was} → {to}.", was=before.names[person], to=name)
