import pytest

from engine.views.public import camp_list
from tests.support.table import Table, grid


def houses(table):
    return {person.name: person.house and person.house.label for person in camp_list(table.moment)}


def test_a_name_listed_again_gets_the_new_house_or_keeps_the_old():
    people = [{"name": "bee", "home": "House 1"}, {"name": "Carp"}, {"name": "Yak"}]
    listed = houses(Table().do("master", "add_people", people=people))
    assert (listed["Bee"], listed["Carp"], listed["Yak"]) == ("House 1", "House 6", None)
    assert len(listed) == 25


@pytest.mark.parametrize(
    ("second", "code"),
    [
        ({"name": "YAK"}, "malformed"),
        ({"name": " "}, "malformed"),
        ({"name": "Gnu", "team": "openers"}, "malformed"),
        ({"name": "Gnu", "home": "House 9"}, "unknown_name"),
        ({"name": "Gnu", "home": grid(500, 0)}, "outside_camp"),
    ],
)
def test_one_bad_person_refuses_the_whole_list(second, code):
    assert Table().refusal("master", "add_people", people=[{"name": "Yak"}, second]) == code


def test_one_taken_off_the_list_goes_on_playing():
    table = Table().do("master", "remove_person", name="Fox")
    assert "Fox" not in houses(table)
    assert table.do("Fox", "accuse", name="Hare").decks == (39, 40)


def test_a_misspelt_name_is_mended_everywhere():
    table = Table().do("Fox", "accuse", name="Hare")
    token = table.token("Hare")
    table.do("master", "rename", name="Hare", to="Заяц")
    assert table.sentence == "A name is corrected: Hare → Заяц."
    assert (table.token("Заяц"), table.view("Wren").partners[0].name) == (token, "Заяц")
    assert table.do("Owl", "accuse", name="заяц").decks == (39, 40)
    assert table.refusal("master", "rename", name="Заяц", to="owl") == "name_taken"
