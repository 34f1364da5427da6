"""Mending the guesses about a table on its preview, and having that remembered."""

import re
from html import unescape
from io import BytesIO

import pytest

from engine.views.public import camp_list
from tests.support.dormitories import load
from tests.support.paths import SAMPLES
from tests.support.site import Site
from tests.support.spreadsheets import spreadsheet
from tests.support.table import SET_UP, Table

ODD = "Зовут;Где;Ряд\nаня;1;7\nборя;Дача;7\nвера;Дача;8\nзавхоз;2;9"


@pytest.fixture
def site():
    table = Table(lines=SET_UP[:1])
    load(table, SAMPLES / "lists/plan.geojson")
    return Site(table)


class Preview:
    """Chooses as the page's script does, by adding to the address."""

    def __init__(self, site, **upload):
        self.client, self.choices = site.client("master"), {}
        reply = self.client.post("/master/files", data=upload, follow_redirects=True)
        self.path, self.text = reply.request.path, reply.text

    def choose(self, label, value):
        pattern = (
            rf'<select name="([\w-]+)"[^>]* aria-label="{label}"|id="(house-\w+)">\s*<span>{label}'
        )
        return self.set("".join(re.search(pattern, self.text).groups("")), value)

    def set(self, name, value):
        self.choices.pop(name, None)
        self.choices[name] = value
        self.text = self.client.get(self.path, query_string=self.choices).text
        return self

    def load(self):
        form = self.text.partition('id="apply"')[2]
        inputs = re.findall(r'<input type="(\w+)"[^>]* name="([\w-]+)" value="([^"]*)"(.*?)>', form)
        hidden = [(k, it) for kind, k, it, rest in inputs if kind == "hidden" or "checked" in rest]
        reply = self.client.post(self.path, data={name: unescape(it) for name, it in hidden})
        assert reply.status_code == 303, re.findall("<li>(.*?)</li>", self.text)


def houses(site):
    return {it.name: it.house and it.house.label for it in camp_list(site.table.moment)}


def mend_odd(site):
    preview = Preview(site, text=ODD)
    assert 'id="go"' not in preview.text
    preview.choose("Column Зовут", "name").choose("Column Где", "home").choose("Row 5", "skip")
    assert preview.text.count('id="house-') == 1
    preview.choose("Дача", "Сосна").load()


@pytest.mark.slow
def test_choices_outlast_a_corrected_list(site):
    mend_odd(site)
    assert houses(site) == {"аня": "Корпус 1", "боря": "Сосна", "вера": "Сосна"}
    corrected = "Смена 2\nГде;Зовут;Ряд\nдача;гоша;1\n1;аня;7\nДача;боря;7\n2;вера;8\n1;даша;2"
    again = Preview(site, text=corrected)
    assert 'id="recalled"' in again.text
    again.load()
    assert (houses(site)["гоша"], houses(site)["вера"]) == ("Сосна", "Корпус 2")
    assert "Skipped</option>" in re.findall(
        r"selected>(.*?</option>)", Preview(site, text=ODD).text
    )


@pytest.mark.slow
def test_choices_are_for_their_own_list_and_can_be_forgotten(site):
    mend_odd(site)
    assert "no building named “Дача”" in Preview(site, text="ФИО;Дом\nКим Ян;Дача").text
    assert 'id="problems"' not in Preview(site, text=ODD).text
    assert 'id="problems"' in Preview(site, text=ODD).set("forget", "true").text


def test_of_two_columns_chosen_for_one_thing_the_later_wins(site):
    preview = Preview(site, text="ФИО;ФИО\nКим Нина;Ким Ян")
    assert "Two columns are both titled" in preview.text
    preview.choose("Column ФИО", "name")
    second = re.findall(r'<select name="(column-[\w-]+)"', preview.text)[1]
    preview.set(second, "name").load()
    assert houses(site) == {"Ким Ян": None}


@pytest.mark.slow
def test_rows_can_be_marked_anew_and_houses_filled_down(site):
    preview = Preview(site, text="Дом;Имя\n;Юный Техник\n1;Ким Ян\n;Ли Ева\n2;Директор Школы")
    preview.choose("Row 2", "heading").choose("Row 5", "person")
    preview.set(re.search(r'id="(fill-\w+)"', preview.text)[1], "true").load()
    assert houses(site) == {
        "Ким Ян": "Корпус 1",
        "Ли Ева": "Корпус 1",
        "Директор Школы": "Корпус 2",
    }


def test_a_header_that_was_none_and_one_that_was_missed(site):
    Preview(site, text="мадонна\nКим Ян\nЛи Ева\nЦой Лев").choose("Row 1", "person").load()
    Preview(site, text="Наши Герои\nПак Ия").choose("Row 1", "header").load()
    assert sorted(houses(site)) == ["Ким Ян", "Ли Ева", "Пак Ия", "Цой Лев", "мадонна"]


@pytest.mark.slow
def test_sheets_can_be_left_out_and_taken_in(site):
    sheets = {"A": [["ФИО"], ["Ким Ян"]], "B": [["Ли Ева"]], "C": [["<b>Цой</b>"]]}
    book = spreadsheet("xlsx", sheets)
    preview = Preview(site, file=(BytesIO(book.data), book.name))
    preview.set("shown", re.findall(r'id="shown-([\w-]+)"', preview.text)[2])
    assert ("&lt;b&gt;Цой" in preview.text, "<b>Цой" in preview.text) == (True, False)
    preview.choose("Sheet “A”", "skip").choose("Sheet “B”", "read").load()
    assert houses(site) == {"Ли Ева": None}


@pytest.mark.slow
def test_a_long_table_shows_its_odd_rows_and_the_rest_by_pages(site):
    rows = [f"Ким Ян{'а' * (n % 20)} Л{'и' * (n // 20)};1" for n in range(300)]
    rows[150:150] = "Итого: 150", "Цой Лев;Дача"
    preview = Preview(site, text="\n".join(["ФИО;Дом", *rows]))

    def shown():
        return [int(it) for it in re.findall(r'aria-label="Row (\d+)"', preview.text)]

    assert shown() == [*range(1, 9), 152, 153, 302, 303]
    preview.set("page", "200")
    assert shown() == [*range(201, 301)]
