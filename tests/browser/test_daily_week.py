"""One pair's daily week in the dormitories, on phones and in Russian."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.dormitories import CALCULATOR, CASTER, dormitories
from tests.support.driving import go, send
from tests.support.week import day


def others_watch(table):
    """The Closers see every player, and the other Openers only one."""
    state = table.state
    names = [state.names[it] for it in state.players]
    for pair in state.pairs.values():
        watcher = state.names[pair.members[1]]
        seen = names if pair.team == "closers" else [CASTER] * (watcher != CALCULATOR)
        for name in seen:
            table.do(watcher, "note_person", name=name, belief="sure")
    return [it for it in names if it not in (CASTER, CALCULATOR)]


def tap_in_notebook(page, name, mark):
    page.locator("#search").fill(name)
    button = page.locator(f'#people [data-person="{name}"] button[value={mark}]')
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


@pytest.mark.refines
def test_a_pair_lives_from_the_first_sign_to_an_admitted_claim_with_one_tap_by_a_master(serve):
    table = dormitories(daily_questions=3, days=5, formula="remainder").do(
        "master", "deal_story", language="ru"
    )
    # The pair never notices four of them.
    players = others_watch(table)[:-4]
    served = serve(table.at(day(1)).game)
    rows_at_start = len(table.moment.journal.rows)
    caster, calculator = (served.open(table.token(it), locale="ru") for it in (CASTER, CALCULATOR))
    send(caster, "report_home")

    for number in range(3):
        table.at(day(number + 1, "13:00"))
        expect(caster.locator(".sign")).to_have_text(table.state.signs[number])
        send(caster, "give_sign")
        go(calculator, "Блокнот")
        wanted, *typed = players[3 * number : 3 * number + 3]
        tap_in_notebook(calculator, wanted, "wanted")
        for name in players[9 + number :: 3]:
            tap_in_notebook(calculator, name, "sure")
        caster.locator("#wanted button").click()
        expect(caster.locator("#answer")).to_contain_text(f"{wanted}: играет? — да (")
        for name in typed:
            send(caster, "perform_ritual", about=name)
        expect(caster.locator("#questions h2")).to_have_text("Осталось вопросов: 0")

    go(caster, "Взять подсказку")
    send(caster, "perform_ritual")
    expect(caster.locator("path.is-cache_circle")).to_have_count(1)
    cache = table.state.caches[table.state.pair_of(table.viewer(CASTER).id).facts[-1].finding.cache]
    go(caster, "Ввести код с бирки")
    send(caster, "find_cache", code=cache.code)
    expect(caster.locator("#clue-1")).to_have_count(0)

    table.at(day(4, "09:00"))
    go(caster, "Сегодня")
    expect(caster.locator("#answer")).to_contain_text("— 20")
    master = served.open(table.token("master"), LAPTOP, locale="ru")
    expect(master.locator("#race-advice strong")).to_be_visible()
    send(master, "release_counts")
    for _count in range(table.state.questions_released.building_count):
        go(calculator, "Блокнот")
        expect(calculator.locator("[data-pending]")).to_have_count(0)
        advised = calculator.locator("#count-next b").inner_text()
        caster.locator("select[name=about]").select_option(advised)
        with caster.expect_response(lambda reply: reply.request.method == "POST"):
            caster.get_by_role("button", name="Сколько там игроков?").click()
    go(calculator, "Сегодня", "Заявить Место")
    expect(calculator.locator("[data-pending]")).to_have_count(0)
    send(calculator, "claim_place")

    rows = table.moment.journal.rows[rows_at_start:]
    assert [it.verb() for meta, it in rows if meta.by == "master"] == ["release_counts"]
    table.at(day(5, "21:00")).do("master", "open_rite")
    assert sorted(table.summary.rite.admitted) == sorted([CASTER, CALCULATOR])
