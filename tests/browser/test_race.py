from playwright.sync_api import expect

from engine.advice.race import Advice
from tests.support.race import knows_all
from tests.support.week import daily, day
from web.jobs.race_advice import RaceAdvice


def test_an_open_page_gets_the_advice_at_the_freeze_and_one_tap_releases_it(serve):
    table = knows_all(daily(), "Fox", "Moth", "Otter").at(day(5))
    served = serve(table.game)
    served.app.services.race_advice = RaceAdvice(
        lambda race: Advice(2 - race.runners[0].unspent, 4)
    )
    page = served.open(table.token("master"))
    expect(page.locator("#attention")).to_be_visible()
    expect(page.locator("#race")).to_have_count(0)

    table.at(day(6)).do("Owl", "give_sign")
    page.get_by_role("button", name="Release 2 counts").click()
    expect(page.locator("#race-advice")).to_contain_text("No more counts are needed")
    assert table.state.questions_released.building_count == 2

    # Its marks leave nobody in doubt, and it is still told what to count.
    calculator = served.open(table.token("Fox"))
    calculator.goto(f"{served.url}/notebook")
    expect(calculator.locator("#count-next")).to_contain_text("Worth counting: House")
    expect(calculator.locator("#advice")).to_contain_text("Worth asking about")
