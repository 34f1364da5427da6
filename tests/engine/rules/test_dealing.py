"""The story pack, and dealing it out."""

from collections import Counter
from threading import Thread

import msgspec
import pytest
from msgspec.structs import replace

from engine.advice import for_the_deal
from engine.game import Game
from engine.model import story_pack
from engine.model.endings import of_team
from engine.model.story_pack import built_in_pack
from engine.views.master.forecast import scenario
from geo.base.language import speaking
from tests.support.forecasts import made_up
from tests.support.table import FINAL, MIDWEEK, SET_UP, Table, grid
from web.ui.languages import catalogue

ENGLISH, RUSSIAN = (built_in_pack(it, daily=False) for it in ("en", "ru"))


def weaknesses(table):
    return {table.state.names[who]: it.weakness for who, it in table.state.players.items()}


def powers(table):
    power = Counter()
    for held in table.state.ingredients.values():
        power[table.state.pairs[held.pair].name] += held.power
    return power


def artifacts(table):
    return {pair.name: pair.artifacts for pair in table.state.pairs.values()}


def charges(table):
    return {it.charges for held in artifacts(table).values() for it in held}


def join(table, name):
    fields = {"caster": f"{name} caster", "calculator": f"{name} calculator"}
    return table.do("master", "form_pair", pair=name, team="openers", **fields)


@pytest.fixture
def forecasts(monkeypatch):
    """The scenarios that were forecast. Each is recommended 7 charges."""
    asked = []

    def forecast(made_for):
        asked.append(made_for)
        usual = made_up(made_for)
        return replace(usual, recommended=replace(usual.recommended, charges=7))

    monkeypatch.setattr(for_the_deal, "forecast", forecast)
    monkeypatch.setattr(for_the_deal.recommended_charges, "_known", None)
    return asked


@pytest.mark.parametrize("pack", [ENGLISH, RUSSIAN], ids=["en", "ru"])
def test_a_built_in_pack_is_whole_and_would_pass_as_a_masters_own(pack):
    sizes = map(len, (pack.weaknesses, pack.artifacts, pack.ingredients, pack.incidents))
    assert list(sizes) == [48, 20, 32, 12]
    assert (len(pack.briefings), len(pack.endings)) == (4, 6)
    table = Table().do("master", "set_story_pack", pack=msgspec.to_builtins(pack))
    assert table.state.story_pack == pack


def test_the_languages_have_the_same_incidents():
    english, russian = ([(it.effect, it.cards) for it in p.incidents] for p in (ENGLISH, RUSSIAN))
    assert english == russian


def test_a_deal_with_no_fields_is_fair_and_has_the_forecasts_charges(forecasts):
    table = Table()
    expected = scenario(table.moment)
    table.do("master", "deal_story")
    assert forecasts == [expected]
    assert len(set(weaknesses(table).values()) & set(ENGLISH.weaknesses)) == 12
    assert powers(table) == dict.fromkeys("ABCDEF", 3)
    assert len({it.name for it in table.state.ingredients.values()}) == 12
    assert {it.kind for it in table.state.ingredients.values()} == {"personal"}
    dealt = [only for (only,) in artifacts(table).values()]
    assert len({(it.name, it.effect) for it in dealt}) == 6
    assert {(it.charges, len(it.answers)) for it in dealt} == {(7, 6)}
    assert table.state.rite.endings == ENGLISH.endings
    assert table.sentence == (
        "The story is dealt. Weaknesses: 12; artifacts: 6; ingredients: 12. "
        "Charges for each artifact: 7."
    )


def test_other_commands_are_taken_while_the_deal_waits_for_its_forecast(monkeypatch):
    table, taken = Table(), []

    def forecast(made_for):
        other = Thread(target=lambda: taken.append(table.do("Owl", "write_to_masters", text="Hi")))
        other.start()
        other.join(10)
        assert taken
        return made_up(made_for)

    monkeypatch.setattr(for_the_deal, "forecast", forecast)
    monkeypatch.setattr(for_the_deal.recommended_charges, "_known", None)
    table.do("master", "deal_story")
    assert len(taken) == 1


def test_with_nothing_to_forecast_there_are_three_charges(forecasts):
    table = join(Table(lines=SET_UP[:1]), "A").do("master", "deal_story")
    assert (charges(table), forecasts) == ({3}, [])


@pytest.mark.parametrize("number", [0, 5])
def test_charges_set_for_every_pair_pass_to_the_dealt_artifacts(forecasts, number):
    table = Table().do("master", "equip_casters", charges=number).do("master", "deal_story")
    assert (charges(table), forecasts) == ({number}, [])
    assert all(only.effect for (only,) in artifacts(table).values())


def test_a_plain_artifact_that_has_been_used_stays():
    table = Table().do("master", "equip_casters", charges=2)
    table.do("Owl", "perform_ritual", artifact="Divining rod", account="-", question="head_count")
    table.do("master", "deal_story")
    assert [it.name for it in artifacts(table)["A"]] == ["Divining rod"]


def test_a_deal_keeps_what_masters_have_set_and_matches_its_power():
    table = Table()
    table.do("master", "set_weakness", name="Owl", method=ENGLISH.weaknesses[0].upper())
    table.do("master", "grant_artifact", pair="A", artifact="Bell")
    for name in ("Fern", "Amber"):
        table.do("master", "grant_ingredient", pair="B", ingredient=name, power=2, kind="personal")
    table.do("master", "write_ending", team="closers", text="Ours.")
    table.do("master", "set_story_pack", pack={"weaknesses": ENGLISH.weaknesses[:12]})
    table.do("master", "deal_story")
    assert weaknesses(table)["Owl"].isupper()
    assert len({it.lower() for it in weaknesses(table).values()}) == 12
    assert [it.name for it in artifacts(table)["A"]] == ["Bell"]
    assert powers(table) == dict.fromkeys("ABCDEF", 4)
    assert table.state.rite.endings == of_team(ENGLISH.endings, "openers") | {"closers": "Ours."}


def test_a_second_deal_serves_only_those_who_joined_since(forecasts):
    table = Table().do("master", "deal_story").at(MIDWEEK)
    before = weaknesses(table), artifacts(table)
    for held in list(table.state.ingredients.values())[:2]:
        table.do("master", "hand_over", ingredient=held.id, pair="F")
    join(table, "G").do("master", "add_double", pair="A", name="Pike", role="caster")
    table.do("master", "deal_story")
    assert before[0].items() < weaknesses(table).items()
    assert before[1].items() < artifacts(table).items()
    assert len(set(weaknesses(table).values()) - {None}) == 15
    assert (powers(table)["G"], powers(table)["A"], charges(table)) == (3, 0, {7})
    assert len(forecasts) == 1
    dealt = table.state
    assert table.do("master", "deal_story").state == dealt


def test_a_short_pack_still_gives_different_weaknesses_and_shares_the_rest_evenly():
    few = {
        "weaknesses": ["A bow", "A wink", "A rhyme", "A riddle", "A song"],
        "artifacts": [{"name": name, "ritual": "Ask."} for name in ("Key", "Peg")],
        "ingredients": ["Dust", "Moss", "Down"],
    }
    table = Table().do("master", "set_story_pack", pack=few).do("master", "deal_story")
    marks = Counter(it.partition("(")[2] for it in set(weaknesses(table).values()))
    assert marks == {"": 5, "×2)": 5, "×3)": 2}
    assert Counter(only.name for (only,) in artifacts(table).values()) == {"Key": 3, "Peg": 3}
    assert len({(it.pair, it.name) for it in table.state.ingredients.values()}) == 12
    assert "The pack ran short" in table.sentence


def test_4_2_what_is_dealt_works():
    table = Table().do("master", "deal_story").at(FINAL)
    (artifact,) = artifacts(table)["A"]
    ritual = {"artifact": artifact.name, "account": "-", "question": "weakness", "about": "Raven"}
    table.do("Owl", "perform_ritual", **ritual).do("master", "approve", action=table.last)
    method = table.view("Owl").facts[-1].answer
    table.do("master", "record_kill", killer="Owl", victim="Raven", method=method, where=grid(5, 5))
    assert table.view("Raven").dead


def test_the_pack_is_in_the_language_asked_for_or_else_the_one_spoken():
    assert Table().do("master", "deal_story", language="ru").state.story_pack == RUSSIAN
    with speaking(catalogue("ru")):
        assert Table().do("master", "deal_story").state.story_pack == RUSSIAN
        assert Table().do("master", "set_story_pack", language="en").state.story_pack == ENGLISH


def test_a_stored_game_does_not_need_the_built_in_pack(tmp_path, monkeypatch):
    table = Table(tmp_path / "camp.game").do("master", "deal_story")
    table.game.close()
    monkeypatch.setattr(story_pack, "_read_built_in", None)
    with Game.read(tmp_path / "camp.game") as game:
        assert game.look().state == table.state


def test_the_past_can_be_changed_under_a_deal():
    table = join(Table(), "G")
    joining = table.last
    table.at(MIDWEEK).do("master", "deal_story")
    deal = table.last
    table.void(joining)
    table.do("master", "set_weakness", name="Owl", method="salt", when="2003-06-24T10:00")
    assert (weaknesses(table)["Owl"], set(powers(table))) == ("salt", set("ABCDEF"))
    table.void(deal)
    assert (set(weaknesses(table).values()), table.state.story_pack) == ({"salt", None}, None)


def test_a_part_of_the_pack_is_replaced_and_dealt_endings_follow_it():
    table = Table().do("master", "deal_story", language="ru")
    table.do("master", "write_ending", team="closers", text="Ours.")
    table.do("master", "set_story_pack", pack={"endings": {"openers": " Open! ", "closers": "No"}})
    table.do("master", "set_story_pack", pack={"briefings": {"caster": "Cast."}})
    assert table.state.rite.endings == {"openers": "Open!", "closers": "Ours."}
    assert table.state.story_pack.briefings == RUSSIAN.briefings | {"caster": "Cast."}


@pytest.mark.parametrize(
    "pack",
    [
        {"weaknesses": []},
        {"weaknesses": ["A bow", "a  BOW"]},
        {"ingredients": ["x" * 111]},
        {"ingredients": list(map(str, range(1001)))},
        {"premise": " "},
        {"briefings": {"cook": "Stir."}},
        {"artifacts": [{"name": "Key"}]},
        {"incidents": [{"text": "Wind", "effect": "give_cards", "cards": 0}]},
        {"spells": []},
    ],
)
def test_a_bad_pack_is_refused(pack):
    assert Table().refusal("master", "set_story_pack", pack=pack) == "malformed"
