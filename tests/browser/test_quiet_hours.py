"""What an offline phone delivers at night waits for the morning."""

from playwright.sync_api import expect

from tests.support.week import daily, day, left


def test_a_sign_tapped_by_day_and_delivered_at_night_counts_in_the_morning(serve):
    table = daily(quiet_hours=["22:30", "07:30"])
    page = serve(table.game).open(table.token("Owl"))
    page.context.set_offline(True)
    page.get_by_role("button", name="We gave the sign").click()
    expect(page.locator("#outbox")).to_contain_text("Waiting to be sent: 1")
    table.at(day(1, "23:00"))
    page.context.set_offline(False)
    expect(page.locator("#outbox")).to_contain_text("It is kept", timeout=15_000)
    page.reload()
    expect(page.locator("#outbox")).to_contain_text("It is kept")
    assert left(table) == (0, 0, 0)
    table.at(day(2, "07:30"))
    expect(page.locator("#outbox")).to_be_hidden(timeout=15_000)
    assert [str(it) for it in table.state.pair_named("A").signs] == [day(1)[:10]]
