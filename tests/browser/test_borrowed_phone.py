"""Hide, links with no connection, and signing out of a phone that goes back to its owner."""

from playwright.sync_api import expect

from tests.support.driving import fill, go
from tests.support.table import MIDWEEK, Table


def test_hide_is_in_reach_outlasts_back_and_reload_and_reads_no_letter(serve):
    table = Table().at(MIDWEEK)
    fox = serve(table.game).open(table.token("Fox"))
    go(fox, "Letters", "Notebook")
    fox.evaluate("scrollTo(0, 600)")
    hide, cover = fox.get_by_role("button", name="Hide"), fox.locator("#cover")
    expect(fox.locator(".who")).not_to_be_in_viewport()
    expect(hide).to_be_in_viewport(ratio=1)
    hide.tap()
    for move in (fox.reload, fox.go_back):
        move()
        assert cover.bounding_box() == {"x": 0, "y": 0, **fox.viewport_size}

    table.do("master", "write_to_player", name="Fox", text="At dusk")
    expect(fox.locator(".letter")).to_contain_text("At dusk")
    assert table.view("Fox").unread == 1
    cover.dblclick()
    expect(fox.locator(".tabs .count")).to_have_count(0)
    expect(fox.locator(".letter.unread")).to_be_visible()
    assert table.view("Fox").unread == 0


def test_with_no_connection_a_page_stays_and_signing_out_leaves_nothing(serve):
    table = Table().at(MIDWEEK)
    served, warnings = serve(table.game), []
    fox = served.open(table.token("Fox"))
    fox.on("dialog", lambda dialog: warnings.append(dialog.message))
    go(fox, "Notebook")
    fox.locator("#search").fill("Raven")
    go(fox, "Raven")
    expect(fox.locator("#person h2")).to_have_text("Raven")
    go(fox, "Letters")
    tab = fox.context.new_page()
    tab.goto(served.url)

    fox.context.set_offline(True)
    fox.get_by_role("link", name="Today").click()
    expect(fox.locator("#toast")).to_have_text("No connection, so this page stays open.")
    fill(fox, "write_to_masters", text="Raven plays").get_by_role("button").click()
    assert "Raven plays" in fox.evaluate("JSON.stringify(localStorage)")
    fox.get_by_text("Menu").click()
    fox.get_by_role("button", name="Sign out").click()
    for page in (fox, tab):
        expect(page.locator("body")).to_have_text("You have signed out.")
        assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    assert [warning.partition(".")[0] for warning in warnings] == ["Not sent yet: 1"]
    history = fox.context.new_cdp_session(fox).send("Page.getNavigationHistory")["entries"]
    assert any("/notebook/person?" in entry["url"] for entry in history)
    assert "Raven" not in str(history)

    # It is finished even if no page is left open to finish it.
    fox.close()
    tab.goto("about:blank")
    tab.context.set_offline(False)
    tab.goto(f"{served.url}/letters")
    expect(tab.get_by_label("Code")).to_be_visible()
    assert (tab.context.cookies(), table.view("Fox").letters) == ([], [])


def test_what_waits_is_neither_shown_to_the_next_person_nor_sent_as_his(serve):
    table = Table().at(MIDWEEK)
    served = serve(table.game)
    phone = served.open(table.token("Fox"))
    go(phone, "Letters")
    phone.route("**/do/*", lambda route: route.abort())
    fill(phone, "write_to_masters", text="From Fox").get_by_role("button").click()
    phone.goto(f"{served.url}/k/{table.token('Owl')}")
    phone.unroute("**/do/*")
    go(phone, "Letters")
    fill(phone, "write_to_masters", text="From Owl").get_by_role("button").click()
    expect(phone.locator(".letter p")).to_have_text(["From Owl"])
    assert not table.view("Fox").letters
    phone.goto(f"{served.url}/k/{table.token('Fox')}")
    go(phone, "Letters")
    expect(phone.locator(".letter p")).to_have_text(["From Fox"])
