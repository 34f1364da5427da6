"""A corrected list leaves one record to each child, and shows nobody who plays."""

from functools import cache
from random import Random
from typing import NamedTuple

import pytest
from openpyxl import load_workbook

from engine.importing.answers import SOMEBODY_NEW, Answers
from engine.importing.subjects import draft_of
from engine.model.name_parts import unqualified
from engine.viewers import MASTER
from engine.views.player.notebook import notebook_view
from engine.views.public import camp_list
from geo.readers import Source
from tests.support.dormitories import CALCULATOR, DORMITORIES, load
from tests.support.table import SET_UP, Table, played_once

pytestmark = pytest.mark.slow

LIZA, MAXIM = "Новикова Елизавета Олеговна", "Иванов Максим Андреевич"
VALEEV, VALEEVA = "Валеев Александр Сергеевич", "Валеева Александра Сергеевна"


class Child(NamedTuple):
    name: str
    squad: str
    house: str
    room: str

    @property
    def home(self):
        return f"{self.house}, room {self.room}" if self.room else self.house


@cache
def sample():
    _titles, *rows = load_workbook(DORMITORIES / "list.xlsx").active.values
    return {row[0]: Child(row[0], str(row[2]), row[4], str(row[5] or "")) for row in rows}


def as_text(children):
    return "\n".join(["ФИО;Отряд;Корпус;Комната", *(";".join(it) for it in children)])


@played_once
def listed(text):
    table = Table(lines=SET_UP[:1])
    load(table, DORMITORIES / "plan.geojson")
    load(table, text, "people", rooms=True)
    return table


def camp(children, players):
    table = listed(text=as_text(children))
    for caster, calculator in zip(players[::2], players[1::2], strict=True):
        pair = {"pair": caster, "team": "openers", "caster": caster, "calculator": calculator}
        table.do("master", "form_pair", **pair)
    return table


def playing(name):
    return camp(sample().values(), [name, CALCULATOR])


def edited(gone, *arrivals):
    return [*arrivals, *(it for it in sample().values() if it.name != gone)]


def respelt(name, to, **changes):
    return [it._replace(name=to, **changes) if it.name == name else it for it in sample().values()]


def preview(table, children, **answers):
    source = Source.pasted(as_text(children))
    return draft_of(source, table.game, MASTER, "people", Answers(**{"sync": None} | answers))


def correct(table, children, **answers):
    return load(table, as_text(children), "people", **{"sync": None} | answers)


def public(table):
    return sorted(
        (unqualified(it.name), it.squad, it.house.label) for it in camp_list(table.moment)
    )


def shown(children):
    return sorted((it.name, it.squad, it.home) for it in children)


def ticks(draft, kind, ticked):
    return {it.key: ticked for it in draft.comparison if it.kind == kind}


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        (LIZA, "Новикова Лиза Олеговна", {}),
        ("Новикова Анастасия Андреевна", "Новикова Настя Андреевна", {}),
        ("Борисов Тимур Игоревич", "Борисов-Ким Тимур Игоревич", {}),
        (LIZA, "Лиза Новикова", {"room": "301"}),
        (LIZA, "Новикова Елизавета Игоревна", {}),
    ],
)
def test_a_respelt_player_is_listed_once_and_keeps_her_seat(old, new, changes):
    table, children = playing(old), respelt(old, new, **changes)
    token = table.token(old)
    (doubt,) = correct(table, children).doubts
    assert (doubt.name, doubt.answer) == (new, old)
    assert (public(table), table.token(new)) == (shown(children), token)
    assert correct(table, children).commands == []


@pytest.mark.parametrize("sync", [None, True, False])
def test_a_namesake_is_one_more_record(sync):
    table = playing(MAXIM)
    token, children = table.token(MAXIM), [Child(MAXIM, "1", "Корпус 1", "106"), *sample().values()]
    correct(table, children, sync=sync)
    assert (public(table), table.token(f"{MAXIM} (squad 4)")) == (shown(children), token)
    again = correct(table, children, sync=sync)
    assert (again.commands, again.doubts) == ([], [])


def test_the_namesake_who_stays_gets_his_plain_name_back():
    table, second = playing(MAXIM), Child(MAXIM, "1", "Корпус 1", "106")
    player = table.viewer(MAXIM).id
    correct(table, [second, *sample().values()])
    correct(table, edited(MAXIM, second))
    assert public(table) == shown(edited(MAXIM, second))
    assert (table.state.named(MAXIM) != player, player in table.state.listed) == (True, False)


@pytest.mark.parametrize("sync", [None, True])
@pytest.mark.parametrize("where", [("5", "Корпус 3", "201"), ("2", "Корпус 1", "311")])
def test_a_girl_who_arrives_is_not_the_boy_who_left(where, sync):
    table, children = playing(VALEEV), edited(VALEEV, Child(VALEEVA, *where))
    token = table.token(VALEEV)
    draft = correct(table, children, sync=sync)
    assert [(list(it.people), it.answer) for it in draft.doubts] == [([VALEEV], SOMEBODY_NEW)]
    assert (public(table), table.token(VALEEV)) == (shown(children), token)
    assert table.state.named(VALEEVA) not in table.state.players
    assert [it.name for it in draft.comparison if it.kind == "left"] == [VALEEV]


def test_a_player_who_is_dropped_keeps_his_home_so_the_place_stays():
    table = playing(VALEEV)
    place = table.place()
    draft = correct(table, edited(VALEEV))
    assert (public(table), table.place()) == (shown(edited(VALEEV)), place)
    assert f"{VALEEV}: the home in the Game stays Корпус 1, room 311." in draft.changes


def test_the_master_says_who_a_row_is():
    table, children = playing(LIZA), respelt(LIZA, "Ким Елизавета Олеговна")
    token = table.token(LIZA)
    assert preview(table, children).doubts[0].answer == SOMEBODY_NEW
    correct(table, children, people={"Ким Елизавета Олеговна": LIZA})
    assert (public(table), table.token("Ким Елизавета Олеговна")) == (shown(children), token)


def test_a_newcomer_may_have_the_very_name_of_one_who_left():
    table, children = playing(MAXIM), edited(MAXIM, Child(MAXIM, "1", "Корпус 1", "106"))
    token = table.token(MAXIM)
    correct(table, children, people={MAXIM: SOMEBODY_NEW})
    assert (public(table), table.token(f"{MAXIM} (1)")) == (shown(children), token)


@pytest.mark.parametrize("said", [LIZA, CALCULATOR, "Nobody"])
def test_an_answer_that_cannot_be_true_loads_nothing(said):
    names = ["Новикова Лиза", "Новикова Вета"]
    children = edited(LIZA, *(Child(it, "5", "Корпус 3", "306") for it in names))
    draft = preview(playing(LIZA), children, people={names[0]: LIZA, names[1]: said})
    assert (draft.commands, [said in it for it in draft.report.problems]) == ([], [True])


def test_an_addition_asks_about_a_listed_surname_and_removes_nobody():
    table = playing(LIZA)
    draft = correct(table, [Child("Новикова Зоя", "1", "Корпус 1", "106")])
    assert (LIZA in draft.doubts[0].people, len(public(table))) == (True, 121)


def test_a_mended_typo_that_is_a_players_name_leaves_one_record():
    table = camp(respelt(LIZA, "Навикова Елизавета Олеговна"), [LIZA, CALCULATOR])
    table.do(CALCULATOR, "note_person", name="Навикова Елизавета Олеговна", belief="likely")
    token = table.token(LIZA)
    correct(table, sample().values())
    assert (public(table), table.token(LIZA)) == (shown(sample().values()), token)
    people = notebook_view(table.moment, table.viewer(CALCULATOR).id).people
    assert [it.name for it in people if it.belief == "likely"] == [LIZA]


@pytest.mark.parametrize(
    ("reported", "answers", "offered"),
    [
        ({"building": "Корпус 3", "room": "306"}, {}, True),
        ({"building": "Корпус 3"}, {}, True),
        ({"building": "Палатка 1"}, {}, False),
        ({"building": "Корпус 3", "room": "306"}, {"sync": True}, False),
        ({"building": "Палатка 1"}, {"sync": False, "move_homes": True}, True),
    ],
)
def test_a_move_asks_whether_the_reported_home_moves_too(reported, answers, offered):
    table = playing(LIZA).do(LIZA, "report_home", home=reported)
    children = respelt(LIZA, LIZA, house="Корпус 1", room="106")
    draft = preview(table, children, **answers)
    assert [it.ticked for it in draft.comparison if it.kind == "home"] == [offered]
    stays = preview(table, children, ticks=ticks(draft, "home", ticked=False))
    assert stays.state.home_of(table.viewer(LIZA).id) == table.state.home_of(table.viewer(LIZA).id)
    assert "the home in the Game stays" in stays.changes[0]
    correct(table, children, ticks=ticks(draft, "home", ticked=True))
    assert table.view(LIZA).home.label == "Корпус 1, room 106"


PETS = {
    "Александр": "Саша",
    "Александра": "Саша",
    "Мария": "Маша",
    "Дмитрий": "Дима",
    "Анна": "Аня",
}


def another_spelling(name, lots):
    surname, first, *rest = name.split()
    return lots.choice(
        [
            [surname, PETS.get(first, first + "а"), *rest],
            [f"{surname}-Ким", first, *rest],
            [surname[:2] + "ы" + surname[3:], first, *rest],
            [surname, first],
        ]
    )


def edit(children, ever, lots):
    """The next list. Each child has a number for life, and `ever` holds every row there has been.

    A namesake has a squad and a room that no bearer of the name has had: else nobody could tell.
    """
    children = dict(children)
    beds = list(sample().values())[:40]

    def put(number, child, *, is_namesake=False):
        others = [it for other, it in ever if other != number and it.name == child.name]
        alike = [it for it in others if it.squad == child.squad or it.home == child.home]
        if not (alike if is_namesake else others):
            children[number] = child
            ever.append((number, child))

    for number in lots.sample(sorted(children), 7):
        child, bed = children[number], lots.choice(beds)
        elsewhere = bed._replace(name=child.name, squad=str(lots.randint(1, 6)))
        for kind in lots.sample(["respelt", "moved", "namesake", "arrival", "departure"], 2):
            if kind == "respelt" and number in children:
                name = " ".join(another_spelling(child.name, lots))
                put(number, children[number]._replace(name=name))
            elif kind == "moved" and number in children:
                moved = lots.choice([elsewhere, elsewhere._replace(squad=child.squad)])
                put(number, moved._replace(name=children[number].name), is_namesake=True)
            elif kind == "namesake":
                put(len(ever), elsewhere, is_namesake=True)
            elif kind == "arrival":
                put(len(ever), bed._replace(name=lots.choice(list(sample()))))
            elif kind == "departure":
                children.pop(number, None)
    return dict(lots.sample(sorted(children.items()), len(children)))


def records(table, children):
    """The game's person for each child."""
    found = {
        (unqualified(it.name), it.squad, it.house.label): table.state.named(it.name)
        for it in camp_list(table.moment)
    }
    return {number: found[it.name, it.squad, it.home] for number, it in children.items()}


def truthful(table, children, known):
    """The answers to the preview's questions, each one of those that it offers."""
    by_row = {(it.name, f"squad {it.squad} · {it.home}"): number for number, it in children.items()}
    people = {}
    for doubt in preview(table, children.values()).doubts:
        who = known.get(by_row[unqualified(doubt.name), doubt.about])
        people[doubt.name] = table.state.names[who] if who else SOMEBODY_NEW
        assert people[doubt.name] in (*doubt.people, SOMEBODY_NEW)
    return people


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_double_nobody_keep_every_seat_and_hide_who_plays(seed):
    lots = Random(seed)
    children = dict(enumerate(list(sample().values())[:40]))
    ever, names = list(children.items()), [it.name for it in children.values()]
    lots.shuffle(names)
    worlds = [camp(children.values(), players) for players in (names[:16], names[16:32])]
    known = [records(table, children) for table in worlds]
    for _round in range(3):
        children = edit(children, ever, lots)
        offered = [preview(table, children.values()).moment for table in worlds]
        assert camp_list(offered[0]) == camp_list(offered[1])
        for table, before in zip(worlds, known, strict=True):
            correct(table, children.values(), people=truthful(table, children, before))
            assert public(table) == shown(children.values())
            now = records(table, children)
            assert all(before[it] == now[it] for it in now.keys() & before.keys())
            assert not {now[it] for it in now.keys() - before.keys()} & set(before.values())
            before |= now
        assert camp_list(worlds[0].moment) == camp_list(worlds[1].moment)
