"""Time travel and the reveal, in a browser."""

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE
from tests.support.chromium import serious_findings
from tests.support.story import eventful, revealed
from tests.support.table import MIDWEEK, Table


def visit(served, table, name, path, size=LAPTOP, **options):
    page = served.open(table.token(name), size, **options)
    page.goto(served.url + path)
    return page


def signs(page, kind):
    return page.locator(f"#map_camp .sign.is-{kind}")


def test_a_master_drags_steps_and_plays_through_the_week(serve):
    table = eventful()
    page = visit(serve(table.game), table, "master", "/master/week")
    scene, slider = page.locator("#scene"), page.get_by_label("Moment of the week")
    expect(signs(page, "killing")).to_have_count(1)

    box = slider.bounding_box()
    page.mouse.move(box["x"] + box["width"] - 12, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 20, steps=10)
    page.mouse.up()
    expect(scene).to_contain_text("Fox names an opponent: Raven.")
    expect(scene).to_contain_text("39 cards")
    expect(signs(page, "killing")).to_have_count(0)

    slider.press("ArrowLeft")
    expect(scene).to_contain_text("Ёжик reports a home")
    assert "Tue 24 Jun, 09:00" in slider.get_attribute("aria-valuetext")
    place = signs(page, "place").get_attribute("style")
    slider.press("Home")
    expect(scene).to_contain_text("The Game starts.")
    assert signs(page, "place").get_attribute("style") != place

    slider.press("End")
    for _stop in range(2):
        page.get_by_label("Previous event").click()
    expect(scene).to_contain_text("the Place is frozen")
    page.get_by_role("button", name="Play the week").click()
    expect(page.get_by_role("button", name="Stop playing")).to_be_visible()
    expect(signs(page, "shifted_place")).to_have_count(1)
    expect(page.get_by_role("button", name="Play the week")).to_be_visible()


def test_the_slider_follows_the_game_only_from_its_latest_event(serve):
    table = Table().at(MIDWEEK)
    page = visit(serve(table.game), table, "master", "/master/week", PHONE)
    scene = page.locator("#scene")
    table.do("Fox", "accuse", name="Raven")
    expect(scene).to_contain_text("Fox names an opponent")

    page.get_by_label("Previous event").click()
    expect(scene).to_contain_text("The Game starts.")
    table.at("2003-06-26T09:00").do("Fox", "claim_place", where=table.place())
    page.evaluate("page.refresh()")
    expect(scene).to_contain_text("The Game starts.")
    expect(signs(page, "claim")).to_have_count(0)
    page.get_by_label("Moment of the week").press("End")
    expect(signs(page, "claim")).to_have_count(1)


def test_a_master_reveals_and_a_player_keeps_a_file_that_asks_for_nothing(serve, tmp_path):
    table = eventful()
    served = serve(table.game)
    fox = served.open(table.token("Fox"))
    master = visit(served, table, "master", "/master/week")
    master.get_by_role("link", name="The story for players").click()
    master.get_by_role("button", name="Reveal the Game to all players").click()
    fox.get_by_role("link", name="Read the whole story").click()
    with fox.expect_download() as download:
        fox.get_by_role("link", name="Save the story as a file").first.click()
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)

    kept, asked = served.open(size=LAPTOP), []
    kept.context.set_offline(True)
    kept.on("request", lambda request: asked.append(request.url))
    kept.goto(path.as_uri())
    expect(signs(kept, "home")).to_have_count(11)
    expect(signs(kept, "claim")).to_have_count(0)
    kept.locator("#claims").evaluate("chapter => chapter.scrollIntoView({block: 'center'})")
    expect(signs(kept, "claim")).to_have_count(3)

    kept.set_viewport_size(PHONE)
    kept.locator("#fallen").get_by_role("link", name="See it on the map").click()
    expect(signs(kept, "killing")).to_have_text("Heron")
    expect(kept.locator("#map_camp")).to_be_in_viewport()
    assert asked == [path.as_uri()]


def test_the_pages_of_an_eventful_week_fit_a_phone_and_pass_axe(serve):
    table = revealed(eventful(reason="Long" * 40))
    served = serve(table.game)
    for name, path in (("Fox", "/story"), ("master", "/master/week")):
        page = visit(served, table, name, path, PHONE, color_scheme="dark", locale="ru")
        expect(signs(page, "dead")).to_have_count(1)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert serious_findings(page) == []
