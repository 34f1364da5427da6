"""A new master goes from the start page to the print pack, in Russian."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, printed_pages
from tests.support.dormitories import CASTER, DORMITORIES
from tests.support.network import plug_in
from tests.support.start import host_in
from web.start.program import start_page

COUNTING = (
    """addEventListener("click", ({ isTrusted }) => isTrusted && console.info("click"), true)"""
)
FILES = [DORMITORIES / name for name in ("pairs.xlsx", "list.xlsx", "plan.geojson")]
CLICKS_IN_DIALOGS = 2 + 3
"""A day in each calendar; and two ends of the files' range, and Open."""


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def test_the_dormitories_take_six_screens_twenty_clicks_and_26_sheets(
    chromium, tmp_path, monkeypatch
):
    plug_in(monkeypatch, wlan0="192.168.1.20")
    host, faults, clicks, screens = host_in(tmp_path), [], [], set()
    context = chromium.new_context(viewport=LAPTOP, locale="ru", timezone_id="Europe/Moscow")
    context.add_init_script(COUNTING)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda said: clicks.extend([said] * (said.text == "click")))
    context.on(
        "response", lambda it: it.request.is_navigation_request() and it.ok and screens.add(it.url)
    )
    with start_page(host) as gate, context:
        start = context.new_page()
        start.goto(gate.ticket())
        with context.expect_page() as opened:
            press(start, "Начать новую игру")
        page, first_day = opened.value, datetime.now(UTC).date() + timedelta(days=3)
        for label, day in (
            ("Первый день", first_day),
            ("Последний день", first_day + timedelta(6)),
        ):
            page.get_by_label(label).click()
            page.get_by_label(label).fill(f"{day}")
        press(page, "Создать игру")

        with page.expect_file_chooser() as chooser:
            page.get_by_label("Файлы").click()
        chooser.value.set_files(FILES)
        press(page, "Предпросмотр")
        page.get_by_role("group", name="Корпус 1").locator("select").first.select_option("east")
        expect(page.locator("form[aria-busy]")).to_have_count(0)
        press(page, "Загрузить в игру")
        press(page, "Раздать сюжет")
        expect(page.locator("#step-story")).to_contain_class("done", timeout=60_000)

        start.get_by_label("Обычный HTTP").click()
        press(start, "Впустить телефоны")
        expect(start.locator("#phones .figure")).to_contain_text("192.168.1.20")
        press(page, "Комплект для печати", "link")
        press(page, "Печать")
        assert len(clicks) + CLICKS_IN_DIALOGS <= 20
        assert len(screens) <= 6

        sheets, state = printed_pages(page), host.opened.serving.game.look().state
        assert len(sheets) <= 26
        assert not any(state.names[who] in sheets[0] for who in state.players)
        assert len(state.caches) == 14
        assert all(it.code in sheets[-21].replace(" ", "") for it in state.caches.values())
        for player in state.players.values():
            (sheet,) = (it for it in sheets[-20:] if it.startswith(state.names[player.id]))
            assert player.weakness in sheet
            assert "192.168.1.20" in sheet
        home = state.home_of(state.named(CASTER))
        assert (home.room, round(state.camp.to_grid(home.point)[0])) == ("101", 185)
        assert (state.settings.formula, bool(state.signs)) == ("remainder", True)

        page.set_viewport_size(PHONE)
        page.locator("nav.tabs").get_by_role("link", name="Подготовка").click()
        expect(page.locator("#has-people")).to_contain_text("120")
        assert page.evaluate("document.documentElement.scrollHeight") <= 3 * PHONE["height"]
    assert faults == []
