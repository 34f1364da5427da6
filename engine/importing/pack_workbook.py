"""A story pack as a workbook, and the parts of a pack that a masters' file holds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.model.rite.cards import PACK
from engine.model.story_pack import BRIEFING_TITLES, ENDING_TITLES, StoryPack, signs_in
from engine.rules.rite.incidents import EFFECT_TITLES
from engine.rules.story_pack import PART_TITLES
from geo.base.errors import InputError
from geo.base.language import N_, _
from geo.base.names import normalise, tidy
from geo.readers import Source
from geo.readers.formats import read_grids
from geo.readers.grid import HEADER_WITHIN, CellGrid, GridRow, column_letter
from geo.writers import Table

Names = Mapping[str, tuple[str, ...]]
"""For each key, its English title and then its other names. A file may be in either language."""

_COLUMNS: Names = {
    "part": (N_("Which text"), "Какой текст"),
    "text": (N_("Text"), "Текст"),
    "sign": (N_("Sign"), "Знак", "Signs", "Знаки"),
    "weakness": (N_("Weakness"), "Слабость", "Weaknesses", "Слабости"),
    "artifact": (N_("Artifact"), "Артефакт", "Artifacts", "Артефакты", "Artefact"),
    "ritual": (N_("Ritual"), "Ритуал"),
    "ingredient": (N_("Ingredient"), "Ингредиент", "Ingredients", "Ингредиенты"),
    "incident": (N_("What happens"), "Что происходит", "Incident", "Происшествие"),
    "effect": (N_("Effect"), "Последствие", "Эффект"),
    "cards": (N_("Cards"), "Карты"),
}
_TEXTS: Names = {
    "title": (PART_TITLES["title"], "Название"),
    "premise": (PART_TITLES["premise"], "Завязка"),
    "briefings.openers": (BRIEFING_TITLES["openers"], "Вводная для Открывающих"),
    "briefings.closers": (BRIEFING_TITLES["closers"], "Вводная для Закрывающих"),
    "briefings.caster": (BRIEFING_TITLES["caster"], "Вводная для заклинателей"),
    "briefings.calculator": (BRIEFING_TITLES["calculator"], "Вводная для расчётчиков"),
    "endings.openers": (ENDING_TITLES["openers"], "Финал Открывающих"),
    "endings.openers_partial": (
        ENDING_TITLES["openers_partial"],
        "Финал Открывающих: заклинание удалось отчасти",
    ),
    "endings.openers_astray": (
        ENDING_TITLES["openers_astray"],
        "Финал Открывающих: заклинание ушло мимо",
    ),
    "endings.closers": (ENDING_TITLES["closers"], "Финал Закрывающих"),
    "endings.closers_partial": (
        ENDING_TITLES["closers_partial"],
        "Финал Закрывающих: заклинание удалось отчасти",
    ),
    "endings.closers_astray": (
        ENDING_TITLES["closers_astray"],
        "Финал Закрывающих: заклинание ушло мимо",
    ),
}
_EFFECTS: Names = {
    "give_cards": (EFFECT_TITLES["give_cards"], "Сторона получает карты"),
    "take_cards": (EFFECT_TITLES["take_cards"], "У стороны забирают карты"),
    "lose_turn": (EFFECT_TITLES["lose_turn"], "Сторона пропускает ход"),
    "change_rule": (EFFECT_TITLES["change_rule"], "Правило меняется"),
}
_NEEDS = {
    "part": "text",
    "artifact": "ritual",
    "sign": "",
    "weakness": "",
    "ingredient": "",
    "incident": "",
}
"""The columns that make a table, each with the one that must stand beside it."""
_LISTS = {"sign": "signs", "weakness": "weaknesses", "ingredient": "ingredients"}
_WITH_CARDS = ("give_cards", "take_cards")


def pack_sheets(pack: StoryPack) -> dict[str, Table]:
    def titles(*columns: str) -> list[str]:
        return [_(_COLUMNS[it][0]) for it in columns]

    texts = {"title": pack.title, "premise": pack.premise}
    texts |= {f"briefings.{reader}": text for reader, text in pack.briefings.items()}
    texts |= {f"endings.{team}": text for team, text in pack.endings.items()}
    incidents: Table = [
        [
            it.text,
            _(EFFECT_TITLES[it.effect]) if it.effect else None,
            it.cards if it.effect in _WITH_CARDS else None,
        ]
        for it in pack.incidents
    ]
    return {
        _("Texts"): [
            titles("part", "text"),
            *([_(_TEXTS[it][0]), texts[it]] for it in _TEXTS if it in texts),
        ],
        _("Signs"): [titles("sign"), *([it] for it in signs_in(pack))],
        _("Weaknesses"): [titles("weakness"), *([it] for it in pack.weaknesses)],
        _("Artifacts"): [
            titles("artifact", "ritual"),
            *([it.name, it.ritual] for it in pack.artifacts),
        ],
        _("Ingredients"): [titles("ingredient"), *([it] for it in pack.ingredients)],
        _("Incidents"): [titles("incident", "effect", "cards"), *incidents],
    }


@dataclass
class PackFile:
    parts: dict[str, Any] = field(default_factory=dict)
    """The `pack` of `set_story_pack`."""
    notes: list[str] = field(default_factory=list)
    """All that was left out, and why."""
    _seen: set[tuple[str, str]] = field(default_factory=set)

    def add_item(self, part: str, name: str, item: object, where: str) -> None:
        if (part, normalise(name)) in self._seen:
            self.notes.append(f"{where}: {_('“{name}” is there twice.', name=tidy(name)[:60])}")
        else:
            self._seen.add((part, normalise(name)))
            self.parts.setdefault(part, []).append(item)


class _PackRow(NamedTuple):
    where: str
    cells: dict[str, str]
    """By column. Only those that are filled."""

    def problem(self, cause: str) -> InputError:
        return InputError(f"{self.where}: {cause}")

    def needed(self, column: str) -> str:
        if column not in self.cells:
            raise self.problem(_("“{column}” is empty.", column=_(_COLUMNS[column][0])))
        return self.cells[column]

    def one_of(self, names: Names, column: str) -> str:
        if key := _key_of(names, self.needed(column)):
            return key
        known = ", ".join(_(titles[0]) for titles in names.values())
        typed = tidy(self.cells[column])[:60]
        raise self.problem(_("“{text}” is none of these: {values}.", text=typed, values=known))


def read_pack_file(source: Source) -> PackFile:
    """Tables are known by their titles. Raises `InputError`, naming the row."""
    found = PackFile()
    for grid in read_grids(source):
        for row in _rows(grid, found.notes):
            _take(row, found)
    if not found.parts:
        titles = ", ".join(_(_COLUMNS[it][0]) for it in _NEEDS)
        cause = _(
            "No list of a story was found. A column's title must be one of: {titles}.",
            titles=titles,
        )
        raise InputError(" ".join([cause, *found.notes[:3]]))
    return found


def _take(row: _PackRow, found: PackFile) -> None:
    has = row.cells.keys()
    if has & {"part", "text"}:
        _take_text(row, found.parts)
    if has & {"artifact", "ritual"}:
        artifact = {"name": row.needed("artifact"), "ritual": row.needed("ritual")}
        found.add_item("artifacts", artifact["name"], artifact, row.where)
    if has & {"incident", "effect", "cards"}:
        found.add_item("incidents", row.needed("incident"), _incident(row), row.where)
    for column, part in _LISTS.items():
        # Several lines in one cell are several items.
        for line in row.cells.get(column, "").splitlines():
            found.add_item(part, line, line, row.where)


def _take_text(row: _PackRow, parts: dict[str, Any]) -> None:
    part, _dot, reader = row.one_of(_TEXTS, "part").partition(".")
    texts, key = (parts.setdefault(part, {}), reader) if reader else (parts, part)
    if texts.setdefault(key, row.needed("text")) != row.needed("text"):
        raise row.problem(_("“{name}” is there twice.", name=row.cells["part"]))


def _incident(row: _PackRow) -> dict[str, object]:
    effect = row.one_of(_EFFECTS, "effect") if "effect" in row.cells else None
    text = row.needed("incident")
    if effect not in _WITH_CARDS:
        if "cards" in row.cells:
            raise row.problem(_("Only an incident that gives or takes cards has their number."))
        return {"text": text, "effect": effect}
    cards = row.needed("cards").removesuffix(".0").removesuffix(",0")
    if cards not in map(str, range(1, len(PACK))):
        limits = _("Give a whole number from {low} to {high}.", low=1, high=len(PACK) - 1)
        raise row.problem(f"{_('Cards')}: {limits}")
    return {"text": text, "effect": effect, "cards": int(cards)}


def _rows(grid: CellGrid, notes: list[str]) -> Iterator[_PackRow]:
    header = _header(grid)
    if grid.hidden or header is None:
        if grid.rows and grid.title:
            notes.append(_("The sheet “{sheet}” is not read.", sheet=grid.title))
        return
    columns = _columns(header)
    for key, beside in _NEEDS.items():
        if beside and key in columns.values() and beside not in columns.values():
            cause = _("There is no column “{column}”.", column=_(_COLUMNS[beside][0]))
            raise InputError(f"{_where(grid, header)}: {cause}")
    # Titles may come again: under a heading that is one of them, or on each printed page.
    body = [it for it in grid.rows if it.number > header.number and _columns(it) != columns]
    for at in range(grid.width):
        if at not in columns and any(row[at] for row in body):
            unread = _("The column {letter} is not read.", letter=column_letter(at))
            notes.append(f"{_where(grid, header)}: {unread}")
    for row in body:
        if row.hidden or row.struck:
            notes.append(f"{_where(grid, row)}: {_('It is hidden or struck out.')}")
        else:
            cells = {key: row[at] for at, key in columns.items() if row[at]}
            yield _PackRow(_where(grid, row), cells)


def _header(grid: CellGrid) -> GridRow | None:
    """The first row with the most titles."""
    rows = [it for it in grid.rows[:HEADER_WITHIN] if _NEEDS.keys() & set(_columns(it).values())]
    return max(rows, key=lambda row: len(_columns(row)), default=None)


def _columns(row: GridRow) -> dict[int, str]:
    """A title counts at its first column."""
    keys = [_key_of(_COLUMNS, cell) for cell in row.cells]
    return {at: key for at, key in enumerate(keys) if key and keys.index(key) == at}


def _key_of(names: Names, typed: str) -> str | None:
    wanted = _plain(typed)
    return next((key for key, its in names.items() if wanted in map(_plain, (key, *its))), None)


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, normalise(text)))


def _where(grid: CellGrid, row: GridRow) -> str:
    if grid.title:
        return _("Sheet “{sheet}”, row {number}", sheet=grid.title, number=row.number)
    return _("Row {number}", number=row.number)
