from playwright.sync_api import expect

from engine.game import Game
from geo.plane import Plane, distance_m
from tests.support.browser import LAPTOP, tap_map
from tests.support.rite import DUELLISTS, a_card, claimed, later, opened
from web.app import create_app


def at_the_rite(served, table, name):
    page = served.open(table.token(name))
    page.get_by_role("link", name="To the Rite").click()
    return page


def pick(page, card):
    # At its corner: the rest of it lies under the next card.
    page.locator(f"#hold-{card}").tap(position={"x": 10, "y": 14})


def try_card(page, table, accepted=True):
    seen = len(table.view("spectator").rite.table.tries)
    expect(page.locator("[name=tries]")).to_have_value(str(seen))
    pick(page, a_card(table, accepted))
    with page.expect_response("**/do/play_card") as answer:
        page.locator("#try-card").tap()
    assert answer.value.ok


def hand_on(page):
    return page.locator("#hand input").evaluate_all("cards => cards.map(card => card.value)")


def test_5_3_two_phones_play_a_whole_rite_through_to_the_wand(serve):
    table = claimed("Fox", "Ёжик", wand_needs_numbers=True)
    for team in DUELLISTS:
        table.do("master", "reward", team=team, cards=37, reason="A short duel")
    table.do("master", "grant_ingredient", pair="A", ingredient="Fern", power=1, kind="personal")
    served = serve(table.game)
    master = served.open(table.token("master"), LAPTOP)
    master.goto(f"{served.url}/master/rite")
    master.get_by_role("button", name="Open the Rite").click()
    expect(master.get_by_text("Round 1 is next.")).to_be_visible()
    phones = {seat: at_the_rite(served, table, name) for seat, name in DUELLISTS.items()}
    phones["openers"].get_by_role("button", name="Burn").tap()
    expect(phones["openers"].get_by_text("burnt for round 1")).to_be_visible()

    for number in (1, 2, 3):
        master.keyboard.press("Shift")  # Or so quick a tap on the next round's button is dropped.
        with master.expect_response("**/do/start_round"):
            master.get_by_role("button", name="Deal the round").click()
        while duel := table.state.rite.duel:
            try_card(phones[duel.round.turn], table, accepted=len(duel.round.tries) != 1)
        for phone in phones.values():
            expect(phone.locator("#results")).to_contain_text(
                table.state.rite.rules[number].words()
            )

    winner = phones[table.summary.rite.winner]
    for name, value in zip(("east", "north"), table.summary.true_numbers, strict=True):
        winner.locator(f"[name={name}]").fill(str(value))
    winner.get_by_role("button", name="Speak the True Numbers").tap()
    winner.locator("#aim").wait_for(state="attached")
    target = Plane(table.summary.place).point(30, 40)
    tap_map(winner, target.lat, target.lon)
    expect(winner.locator("#aim")).to_contain_text("The Place will move")
    winner.get_by_role("button", name="Cast the spell").tap()
    for page in (*phones.values(), master):
        expect(page.locator("#outcome")).to_contain_text("spell is cast")
        expect(page.locator(".sign.is-shifted_place")).to_have_count(1)
    assert distance_m(table.summary.shifted_place, target) < 2


def test_5_2_a_restart_in_mid_round_resumes_with_the_same_hands(serve, tmp_path):
    table = opened(path=tmp_path / "game").do("master", "start_round")
    served = serve(table.game)
    phones = [at_the_rite(served, table, name) for name in DUELLISTS.values()]
    try_card(phones[0], table)
    expect(phones[0].locator("#hand input")).to_have_count(39)
    hands = [hand_on(phone) for phone in phones]

    served.stop()
    table.game.close()
    expect(phones[1].locator("#offline")).to_be_visible()
    with Game.open(tmp_path / "game", table.game.clock) as table.game:
        served.start(create_app(table.game))
        phones[0].reload()
        assert [list(hand) for hand in table.state.rite.duel.round.hands.values()] == hands
        assert hand_on(phones[0]) == hands[0]
        try_card(phones[1], table)
        expect(phones[0].get_by_role("heading", name="Your turn")).to_be_visible()


def test_5_6_team_mates_share_one_hand_against_the_bot(serve):
    table = opened(["Fox"]).do("master", "set_representative", bot=True).do("master", "start_round")
    served = serve(table.game)
    owl, fox = (at_the_rite(served, table, name) for name in ("Owl", "Fox"))
    kept = table.view("Fox").rite.hand[-1]
    pick(fox, kept)
    try_card(owl, table)
    expect(fox.locator("#try-card")).to_be_disabled()
    later(table, 2)
    expect(fox.locator("#try-card")).to_be_enabled()
    expect(fox.locator("#hand input")).to_have_count(39)
    expect(fox.locator("#hand :checked")).to_have_value(kept)
