"""Runs on a small phone, and the referee's page beyond the Wi-Fi."""

from playwright.sync_api import expect

from engine.model.rite.cards import faces
from tests.support.rite import opened, play, record, run_judged

SMALL_PHONE = {"width": 360, "height": 640}


def tap(page, selector):
    page.keyboard.press("Shift")  # Or two taps this quick would be one double tap.
    # At its corner: the rest of a card lies under the next one.
    page.locator(selector).click(position={"x": 8, "y": 12})


def test_5_2_a_run_is_laid_in_the_order_picked_with_the_turn_and_the_news_in_sight(serve):
    table = opened(longest_run=3).do("master", "start_round")
    table.do("master", "cause_incident", text="A gust of wind")
    served = serve(table.game)
    page = served.open(table.token("Owl"), SMALL_PHONE)
    page.clock.install()
    page.goto(f"{served.url}/rite")
    page.evaluate("document.getElementById('hand').scrollIntoView({block: 'center'})")
    for part in ("#turn h1", "#turn time", "#news", "#hand"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)

    hand = table.view("Owl").rite.hand
    run = run_judged(table, True, True, True, among=hand[::-1])
    spare = next(card for card in hand if card not in run)
    for card in (*run[:2], spare, run[2]):
        tap(page, f"#hold-{card}")
    expect(page.locator("#try-card")).to_have_text(f"Try {faces(run)}")
    tap(page, "#try-card")
    expect(page.locator("#hand input")).to_have_count(37)
    assert table.state.rite.duel.round.tries[0].cards == run

    def overtaken(route):
        play(play(table))
        route.continue_()

    play(table)
    expect(page.locator("[name=tries]")).to_have_value("2")
    page.route("**/do/play_card", overtaken)
    tap(page, "#hand label >> nth=0")
    tap(page, "#try-card")
    expect(page.get_by_text("That turn has been played already.")).to_be_visible()
    page.clock.fast_forward(6000)
    expect(page.get_by_text("That turn has been played already.")).to_have_count(0)

    page.evaluate("scrollTo(0, 300)")
    with page.expect_navigation():
        record(table, "openers", "openers").do("master", "end_rite")
    expect(page.locator("#outcome h1")).to_be_in_viewport(ratio=1)


def test_5_2_the_referee_checks_and_records_a_whole_rite_with_no_connection(serve):
    table = opened(longest_run=3)
    for number, rule in ((1, "same_colour"), (2, "same_parity")):
        table.do("master", "choose_rule", round=number, rule={"first": rule})
    table.do("master", "grant_ingredient", pair="A", ingredient="Fern", power=2, kind="personal")
    served = serve(table.game)
    page = served.open(table.token("master"), SMALL_PHONE)
    page.goto(f"{served.url}/master/rite/check")
    page.context.set_offline(True)

    def lay(*cards):
        for card in cards:
            tap(page, f"[data-card='{card}']")
        return expect(page.locator("#verdict"))

    def enter(number, openers, closers):
        for seat, left in (("openers", openers), ("closers", closers)):
            page.fill(f"#record-{number} [name='left.{seat}']", str(left))
        tap(page, f"#record-{number} button")

    lay("QH", "2D", "5S").to_contain_text("back to the hand: 2♦ 5♠")
    expect(page.locator("#uppermost .playing")).to_have_attribute("aria-label", "Q♥")
    lay("2D", "5H", "KD").to_have_text("Accepted: 2♦ 5♥ K♦.")
    enter(1, 3, 0)
    tap(page, "#entries-2 [data-ingredient] button")
    expect(page.locator("#rule-2 [data-deal]")).to_have_text(["38", "40"])
    lay("QH", "2S").to_contain_text("So far accepted: 2♠")
    enter(2, 0, 1)
    enter(3, 4, 4)
    assert table.summary.rite.rounds == []

    table.at("2003-06-30T00:40")
    page.context.set_offline(False)
    expect(page.get_by_text("No round is being played.")).to_be_visible()
    assert table.summary.rite.rounds == ["closers", "openers", "openers"]
    assert table.view("Owl").rite.table.results[1].burnt["openers"] == ["Fern"]
