"""The game's own columns, beside the names and places that any table may have."""

from enum import StrEnum, auto

from geo.readers.columns import Vocabulary


class GameColumn(StrEnum):
    SQUAD = auto()
    NICKNAMES = auto()
    PAIR = auto()
    TEAM = auto()
    ROLE = auto()
    CASTER = auto()
    CALCULATOR = auto()
    WEAKNESS = auto()
    INGREDIENT = auto()
    POWER = auto()


_TITLES: dict[StrEnum, str] = {
    GameColumn.SQUAD: "squad отряд номеротряда group группа",
    GameColumn.NICKNAMES: "nicknames nickname прозвище прозвища ник никнейм nick кличка alias",
    GameColumn.PAIR: "pair пара pairname названиепары",
    GameColumn.TEAM: "team команда side сторона",
    GameColumn.ROLE: "role роль speciality специальность",
    GameColumn.CASTER: "caster заклинатель",
    GameColumn.CALCULATOR: "calculator расчетчик рассчетчик",
    GameColumn.WEAKNESS: "weakness слабость уязвимость method способ способубийства слабоеместо",
    GameColumn.INGREDIENT: "ingredient ингредиент ингридиент",
    GameColumn.POWER: "power сила cards карты карт",
}

GAME_TITLES = Vocabulary(_TITLES, labels=(GameColumn.INGREDIENT, GameColumn.PAIR))
