"""The README's pictures, taken from the demo: `python -m tests.support.screenshots`."""

from datetime import timedelta
from io import BytesIO
from itertools import permutations

from PIL import Image
from playwright.sync_api import sync_playwright

from engine.viewers import MASTER
from tests.support.browser import LAPTOP, PHONE, Served, tap_map
from tests.support.chromium import launch
from tests.support.paths import ROOT
from web.app import create_app
from web.demo.seats import seats
from web.demo.stages import skip_to
from web.demo.week import midweek

IMAGES = ROOT / "docs" / "images"
GAP = 48


def _shot(page):
    page.wait_for_timeout(3000)
    image = Image.open(BytesIO(page.screenshot())).convert("RGB")
    page.context.close()
    return image


def _save(image, name):
    image.save(IMAGES / name, optimize=True)


def _good_run(game):
    """Three cards of the calculator's side that the rule would accept."""
    now = game.look().state.rite.duel.round
    runs = permutations(now.hands["openers"], 3)
    return next(run for run in runs if all(map(now.rule.accepts, run, (now.top, *run))))


def _play(game, tries):
    """A few runs of the calculator's side, each answered by the bot."""
    for _ in range(tries):
        card, *then = _good_run(game)
        game.submit(MASTER, {"do": "play_card", "as": "Vera", "card": card, "then": then})
        game.clock.set(game.look().now + timedelta(seconds=5))


def main():
    game = midweek()
    with sync_playwright() as playwright:
        browser = launch(playwright)
        served = Served(browser, create_app(game))

        def visit(seat, size, path, **options):
            token = seats(game)[seat].link.token
            page = served.open(token, size, color_scheme="dark", device_scale_factor=1.5, **options)
            page.goto(served.url + path)
            return page

        _save(_shot(visit("master", LAPTOP, "/")), "map.png")
        phones = [_shot(visit("caster", PHONE, "/"))]
        phones.append(_shot(visit("calculator", PHONE, "/notebook")))
        skip_to(game, "freeze")
        skip_to(game, "rite")
        _play(game, 3)
        duel = visit("calculator", PHONE, "/rite")
        for card in _good_run(game):
            duel.keyboard.press("Shift")  # Or two taps this quick would be one double tap.
            duel.locator(f"#hold-{card}").click(position={"x": 8, "y": 12})
        phones.append(_shot(duel))
        skip_to(game, "wand")
        wand = visit("caster", PHONE, "/rite")
        mark = game.look().state.rite.marks.by_team["openers"].where
        tap_map(wand, mark.lat, mark.lon)
        phones.append(_shot(wand))
        served.stop()
    width, height = phones[0].size
    sheet = Image.new("RGB", (len(phones) * (width + GAP) + GAP, height + 2 * GAP), "#05070d")
    for number, phone in enumerate(phones):
        sheet.paste(phone, (GAP + number * (width + GAP), GAP))
    _save(sheet, "phones.png")


if __name__ == "__main__":
    main()
