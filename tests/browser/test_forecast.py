from playwright.sync_api import expect

from tests.support.forecasts import made_up
from tests.support.table import MIDWEEK, Table
from web.jobs.forecast_runs import ForecastRuns


def test_a_master_applies_the_forecast_and_then_chooses_by_hand(serve):
    table = Table().at(MIDWEEK)
    served = serve(table.game)
    served.app.services.forecasts = ForecastRuns(made_up)
    page = served.open(table.token("master"))
    page.goto(f"{served.url}/master/setup")
    page.locator("#step-formula > summary").click()
    page.get_by_role("link", name="Open the forecast").click()
    page.get_by_label("Players you expect").fill("16")
    page.get_by_role("button", name="Make the forecast").click()
    page.get_by_role("button", name="Apply the formula and charges").click()
    expect(page.locator("#recommended .tag")).to_have_text("in force")
    expect(page.locator("main")).to_contain_text("Players: 16 of 24.")
    assert (table.state.settings.formula, table.state.settings.divisor) == ("remainder", 6)

    page.get_by_text("Choose the formula by hand").click()
    expect(page.get_by_label("Median")).to_be_hidden()
    page.get_by_text("Other formulas").click()
    page.get_by_label("Median").check()
    page.get_by_role("button", name="Choose the formula").click()
    expect(page.locator("#by-hand strong")).to_have_text("Median; 3 charges")
