"""A phone is walked to the Place by GPS, with no network."""

import math

import pytest
from playwright.sync_api import expect

from geo.plane import Plane, distance_m
from tests.support.rite import claimed, won
from tests.support.table import grid

TURN = "box => parseFloat(box.style.getPropertyValue('--turn'))"
FACE_EAST = """dispatchEvent(
    new DeviceOrientationEvent("deviceorientationabsolute", {alpha: 270, absolute: true}))"""


def stand_at(page, point, accuracy=5):
    page.context.set_geolocation(
        {"latitude": point.lat, "longitude": point.lon, "accuracy": accuracy}
    )


def test_5_1_a_phone_follows_its_arrow_to_the_place_with_no_network(serve):
    table = claimed("Fox").do("Hare", "claim_place", where=grid(200, 150))
    table.do("master", "admit", name="Hare")
    served, place = serve(table.game), table.summary.place
    phone = served.open(table.token("Hare"), permissions=["geolocation"])
    here = Plane(place).point(-60, -80)
    stand_at(phone, here)
    phone.get_by_role("link", name="Show the way").tap()
    to_claim = distance_m(here, table.view("Hare").claim.where)
    expect(phone.locator("#distance")).to_have_text(f"{round(to_claim)} m")
    table.do("master", "open_rite")
    expect(phone.get_by_role("heading", name="The way to the Place")).to_be_visible()

    sent = []
    phone.on("request", lambda request: sent.append((request.url, request.post_data)))
    phone.context.set_offline(True)
    expect(phone.locator("#accuracy")).to_have_text("GPS is good to 5 m")
    expect(phone.get_by_text("the top of the screen is north")).to_be_visible()
    for metres in (100, 75, 50, 25):
        expect(phone.locator("#distance")).to_have_text(f"{metres} m")
        expect(phone.locator("#map").get_by_text("You are here")).to_be_visible()
        turn = math.radians(phone.locator(".reading").evaluate(TURN))
        here = Plane(here).point(25 * math.sin(turn), 25 * math.cos(turn))
        stand_at(phone, here)
    expect(phone.get_by_text("You are there")).to_be_visible()
    assert distance_m(here, place) < 0.5

    stand_at(phone, Plane(place).point(0, -30), accuracy=80)
    expect(phone.get_by_text("GPS is too rough")).to_be_visible()
    phone.evaluate(FACE_EAST)
    assert round(phone.locator(".reading").evaluate(TURN)) % 360 == 270
    assert set(sent) <= {(f"{served.url}/api/v1/view", None)}


def test_without_gps_or_https_the_page_says_so_and_keeps_the_words(serve):
    table = claimed("Fox")
    served = serve(table.game)
    phone = served.open(table.token("Owl"), permissions=[])
    phone.goto(f"{served.url}/way")
    expect(phone.get_by_text("This page may not use GPS")).to_be_visible()
    # Browsers trust loopback as they do HTTPS, and a camp's address they do not.
    phone.add_init_script("Object.defineProperty(window, 'isSecureContext', {value: false})")
    phone.reload()
    expect(phone.get_by_text("only over HTTPS")).to_be_visible()
    expect(phone.locator("#goal")).to_contain_text(table.view("Owl").way.in_words())


def test_5_3_the_wand_refuses_barred_ground_before_its_question(serve):
    table = won(max_shift_m=500)
    served = serve(table.game)
    phone, asked = served.open(table.token("Owl")), []
    phone.on("dialog", lambda dialog: asked.append(dialog.message))
    phone.goto(f"{served.url}/rite")
    east, north = table.summary.true_numbers
    to_fence = round(table.state.camp.to_grid(table.summary.place)[0])
    phone.locator("[name=north]").fill(str(north))
    phone.locator("[name=east]").fill(str(east - to_fence - 1))
    expect(phone.locator("#aim.bad")).to_contain_text("outside the camp")
    phone.get_by_role("button", name="Cast the spell").tap()
    phone.locator("[name=east]").fill(str(east - to_fence))
    expect(phone.locator("#aim.good")).to_contain_text("The Place will move")
    assert asked == []
    phone.get_by_role("button", name="Cast the spell").tap()
    expect(phone.locator("#outcome")).to_contain_text("spell is cast")


@pytest.mark.parametrize(("device", "scheme"), [("iPhone", "maps://?ll="), ("Android", "geo:")])
def test_the_map_app_gets_the_link_that_it_opens(serve, device, scheme):
    table = claimed("Fox")
    served, claim = serve(table.game), table.view("Fox").claim.where
    phone = served.open(table.token("Fox"), user_agent=f"Mozilla/5.0 ({device})")
    phone.goto(f"{served.url}/way")
    phone.evaluate("addEventListener('click', (event) => event.preventDefault())")
    link = phone.get_by_role("link", name="Open in a map app")
    link.tap()
    assert link.get_attribute("href").startswith(f"{scheme}{claim.lat:.6f},{claim.lon:.6f}")
