"""A hint never asks for what its seat cannot do."""

from random import Random

import pytest

from engine.clock import Clock
from engine.model.place import true_numbers
from engine.viewers import MASTER
from engine.views.identity import viewer_for
from engine.views.view import view
from web.demo import hints
from web.demo.seats import heroes, seats
from web.demo.site import demo_app
from web.demo.stages import go_back_to, skip_to
from web.demo.week import midweek

pytestmark = pytest.mark.slow

SEATS = ("master", "calculator", "caster", "chief", "spectator")


@pytest.fixture(scope="module")
def site():
    with midweek() as game:
        game.lots = Random(1)
        yield game, demo_app(game)


@pytest.fixture
def game(site):
    game, _app = site
    game.rewind(game.rows_at_first)
    game.clock = Clock(game.last_action)
    return game


@pytest.fixture
def shown(site):
    """The hints of the bar's seats. Everybody else's is checked against his view as well."""
    game, app = site
    names = {it: name for name, it in vars(hints).items() if isinstance(it, hints.Hint)}

    def shown(*players):
        moment, found = game.look(), {}
        for holder in game.links.of:
            seen = view(moment, viewer_for(moment, holder))
            found[holder] = hint = hints.hint_for(seen, is_revealed=moment.state.revealed)
            assert hint.verb is None or hint.verb in seen.allowed, (names[hint], holder)
        links = [game.links.of[moment.state.named(name)] for name in players]
        links = links or [seats(game)[seat].link for seat in SEATS]
        for link in links:
            if page := found[link.holder].page:
                path = app.url_map.bind("").build(page)
                reply = app.test_client().get(
                    path, headers={"Authorization": f"Bearer {link.token}"}
                )
                assert reply.status_code == 200
                assert f'<p id="hint"><a href="{path}">' in reply.text
        return " ".join(names[found[link.holder]] for link in links)

    return shown


def do(game, verb, player=None, **fields):
    game.submit(MASTER, {"do": verb, **({"as": player} if player else {}), **fields})


def test_through_the_week_to_a_spell_that_is_cast(game, shown):
    assert shown() == "SIGNS SIGN SIGN STAFF EMPTY_TABLE"
    do(game, "give_sign", "Vera")
    assert shown() == "SIGNS MARK QUESTION STAFF EMPTY_TABLE"
    for name in ("Liza", "Ira", "Vanya", "Dasha"):
        do(game, "perform_ritual", "Gleb", question="plays", about=name)
    assert shown() == "SIGNS MARK CLUE STAFF EMPTY_TABLE"
    skip_to(game, "freeze")
    assert shown() == "JUDGE MEET REPORT STAFF EMPTY_TABLE"
    do(game, "dismiss", action=view(game.look(), MASTER).waiting[-1].action)
    assert shown() == "ROLL MEET REPORT STAFF EMPTY_TABLE"
    for who in game.look().state.players:
        do(game, "mark_present", name=game.look().state.names[who])
    assert shown().startswith("GATHER")
    do(game, "change_settings", wand_needs_numbers=True)
    skip_to(game, "rite")
    assert shown() == "REFEREE PLAY_RUN PLAY_RUN WATCH GALLERY"
    do(game, "pause_round")
    assert shown() == "RESUME WAIT WAIT WAIT GALLERY"
    skip_to(game, "wand")
    assert shown() == "WINNERS SPEAK SPEAK LOST WINNERS"
    east, north = true_numbers(game.look().state)
    gleb = view(game.look(), viewer_for(game.look(), seats(game)["caster"].link.holder))
    assert (gleb.caster.numbers[-1].east, gleb.caster.numbers[-1].north) == (east, north)
    do(game, "give_numbers", "Gleb", east=east, north=north)
    assert shown() == "WINNERS AIM AIM LOST WINNERS"
    assert shown("Asya") == "WON_ELSEWHERE"
    do(game, "shift_place", "Vera", east_m=1, north_m=1)
    assert shown() == "CAST CAST CAST CAST CAST"
    skip_to(game, "morning")
    assert shown() == "MASTERS_STORY STORY STORY STORY OVER"


def test_one_who_has_lost_is_not_sent_to_the_wand_and_can_try_again(game, shown):
    skip_to(game, "rite")
    do(game, "play_card", "Vera", card=game.look().state.rite.duel.round.hands["openers"][0])
    assert shown() == "REFEREE WATCH WATCH PLAY_RUN GALLERY"
    do(game, "record_round", left={"openers": 5, "closers": 0})
    assert shown() == "DEAL WAIT WAIT WAIT GALLERY"
    do(game, "record_round", left={"openers": 5, "closers": 0})
    skip_to(game, "wand")
    assert (
        shown(*map(game.look().state.names.get, heroes(game.look().state).members[:2])) == "AIM AIM"
    )
    assert shown("Vera") == "LOST"
    go_back_to(game, "rite")
    assert shown() == "REFEREE PLAY_RUN PLAY_RUN WATCH GALLERY"


def test_with_no_charges_dead_and_with_no_rite(game, shown):
    do(game, "change_settings", daily_questions=0)
    do(game, "grant_artifact", pair="Owls", artifact="Bell", answers=["head_count"])
    assert shown() == "SLIPS MARK ASK STAFF EMPTY_TABLE"
    do(game, "perform_ritual", "Gleb", artifact="Bell", account="So", question="head_count")
    assert shown() == "ANSWER MARK ASKED STAFF EMPTY_TABLE"
    do(game, "approve", action=view(game.look(), MASTER).waiting[-1].action)
    do(game, "sentence", name="Zoya", reason="Told")
    assert shown() == "SLIPS MARK BRIEFING OUT EMPTY_TABLE"
    game.clock.set(game.look().state.settings.schedule.rite)
    assert shown() == "GATHER CLAIM REPORT OUT EMPTY_TABLE"
    do(game, "open_rite")
    assert shown() == "NOTHING_LEFT NOTHING_LEFT NOTHING_LEFT OUT NOTHING_LEFT"


def test_when_the_other_team_wins_the_seats_lead_to_its_wand(game, shown):
    do(game, "change_settings", roll_call=False, longest_run=1, wand_needs_numbers=False)
    do(game, "admit", name="Timur")
    game.clock.set(game.look().state.settings.schedule.freeze)
    assert shown().startswith("GATHER")
    skip_to(game, "rite")
    assert shown("Vera", "Timur") == "PLAY WATCH"
    for _round in range(3):
        do(game, "record_round", left={"openers": 5, "closers": 0})
    assert shown("Vera", "Timur") == "LOST AIM"
    assert (
        shown(*map(game.look().state.names.get, heroes(game.look().state).members[:2])) == "AIM AIM"
    )
