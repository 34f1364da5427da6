"""The dormitory sample's names and lists, on a laptop and on a phone."""

from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.dormitories import CALCULATOR, dormitories
from tests.support.driving import fill, go
from tests.support.table import Table


def preview(page, text):
    page.get_by_role("link", name="Load files").click()
    page.locator("textarea").fill(text)
    page.get_by_role("button", name="Preview").click()


def load(page):
    expect(page.locator("form[aria-busy]")).to_have_count(0)
    page.get_by_role("button", name="Load into the game").click()
    page.wait_for_url("**/master/setup")


def test_the_master_ticks_what_a_corrected_list_changes(serve):
    table = Table()
    page = serve(table.game).open(table.token("master"), LAPTOP)
    names = [table.state.names[who] for who in table.state.listed]
    go(page, "Set-up")
    preview(page, text="\n".join({*names, "Yak", "Gnu", "Crame"} - {"Carp", "Bee", "Crane"}))
    expect(page.locator("#list-respelt")).to_contain_text("Crane → Crame")
    page.locator("#list-gone").get_by_label("Bee").uncheck()
    page.locator("#comparison").get_by_label("Gnu").uncheck()
    expect(page.locator("#changes")).not_to_contain_text("Gnu")
    load(page)
    now = {table.state.names[who] for who in table.state.listed}
    assert (now - set(names), set(names) - now) == ({"Yak", "Crame"}, {"Carp", "Crane"})


def test_the_master_says_that_a_row_is_somebody_else(serve):
    table = Table()
    page, token = serve(table.game).open(table.token("master")), table.token("Heron")
    names = {table.state.names[who] for who in table.state.listed} - {"Heron"} | {"Herod"}
    go(page, "Set-up")
    preview(page, text="\n".join(names))
    expect(page.locator("#doubts").get_by_label("Heron")).to_be_checked()
    page.get_by_label("Somebody else").check()
    expect(page.locator("#list-gone").get_by_label("Heron")).to_be_checked()
    load(page)
    assert {table.state.names[who] for who in table.state.listed} == names
    assert table.token("Heron") == token


def test_each_name_of_a_pair_is_asked_about_in_turn(serve):
    table = dormitories(pairs=False)
    page = serve(table.game).open(table.token("master"))
    go(page, "People")
    form = fill(
        page, "form_pair", pair="Ежи", team="openers", caster="Повар", calculator="Иванов Александр"
    )
    form.get_by_role("button", name="Form a pair").click()
    form.get_by_role("button", name="Somebody new: Повар").click()
    form.get_by_role("button", name="Шурик").click()
    expect(page.locator("#team-openers a[href*=players]")).to_have_text(["Повар", "Шурик"])


def test_the_notebook_filters_by_squad_building_and_room(serve):
    table = dormitories()
    page = serve(table.game).open(table.token(CALCULATOR))
    go(page, "Notebook")
    shown = page.locator("#people li:not([hidden])")
    page.get_by_role("button", name="Filter").click()
    page.get_by_label("Squad").select_option("4")
    expect(shown).to_have_count(20)
    page.locator("#sieve").get_by_label("Building").select_option("Корпус 3")
    page.locator("#sieve").get_by_label("Room").select_option("101")
    expect(shown).to_have_count(3)
    page.locator("#search").fill("александр иванов")
    expect(shown.locator("a")).to_have_text(["Саня"])
