"""What a column's title, or a shape's property, means."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto

from geo.base.names import normalise


class Column(StrEnum):
    NAME = auto()
    SURNAME = auto()
    PATRONYMIC = auto()
    LAT = auto()
    LON = auto()
    COORDINATES = auto()
    LON_LAT = auto()
    EAST = auto()
    NORTH = auto()
    WKT = auto()
    HOME = auto()
    ROOM = auto()
    FLOOR = auto()
    CHANCE = auto()
    PERCENT = auto()
    KIND = auto()
    LOOK = auto()


_TITLES: dict[StrEnum, str] = {
    Column.NAME: "fullname фио фи фамилияимя имяфамилия фамилияиимя имяифамилия фамилияимяотчество "
    "name имя firstname playername имяигрока player игрок person participant участник camper "
    "child ребенок student ученик школьник suspect подозреваемый who кто names имена people "
    "players игроки участники название наименование iconcaption title label подпись",
    Column.SURNAME: "surname lastname familyname фамилия",
    Column.PATRONYMIC: "patronymic отчество middlename",
    Column.LAT: "lat latitude широта шир сш y ycoord",
    Column.LON: "lon longitude lng long долгота долг вд x xcoord",
    Column.COORDINATES: "coordinates координаты coords coord coordinate координата latlon latlng "
    "latlong latitudelongitude широтадолгота широтаидолгота gps position location point точка",
    Column.LON_LAT: "lonlat lnglat longlat longitudelatitude долготаширота долготаиширота",
    Column.EAST: "eastm east восток навосток",
    Column.NORTH: "northm north север насевер",
    Column.WKT: "wkt wktgeom geometry geom геометрия",
    Column.HOME: "home дом building корпус house домик здание cabin dorm жилье жилище гдеживет "
    "номердома номеркорпуса tent палатка",
    Column.ROOM: "room комната номеркомнаты roomnumber roomno комн палата номерпалаты",
    Column.FLOOR: "floor этаж storey level",
    Column.CHANCE: "chance шанс шансы вероятность probability prob odds likelihood уверенность",
    Column.PERCENT: "percent процент",
    Column.KIND: "kind вид тип",
    Column.LOOK: "look",
}
# Words that a title means the same without: units, and whose name or position it is.
_IDLE = {"deg", "degrees", "decimal", "dd", "dms", "wgs", "gps", "град", "градусы", "m", "м"}
_IDLE |= {"your", "home", "point", "ваше", "ваша", "ваш", "ваши", "твое", "твоя", "дома"}
_IDLE |= {"участника", "игрока", "ребенка", "ученика", "школьника"}
_LONGEST_TITLE = 60

POSITION = {Column.LAT, Column.LON, Column.COORDINATES, Column.LON_LAT, Column.WKT}
POSITION |= {Column.EAST, Column.NORTH}
LOCATING = POSITION | {Column.HOME}


class Vocabulary:
    """The column titles that a reader knows: those of names and places, and a caller's own."""

    def __init__(
        self, more: Mapping[StrEnum, str] | None = None, labels: Sequence[StrEnum] = ()
    ) -> None:
        """`more` gives each column's titles, the best first. `labels` can name a row."""
        self.labels = (Column.NAME, *labels)
        self._meanings = {
            title: (column, 2 * rank)  # the odd ranks are for the same title with idle words
            for column, titles in {**_TITLES, **(more or {})}.items()
            for rank, title in enumerate(titles.split())
        }

    def meaning(self, title: str) -> tuple[StrEnum, int] | None:
        """The column that a title stands for, and how far down its list of titles this one is."""
        if len(title) > _LONGEST_TITLE:
            return None
        title = title.casefold()
        remark = re.search(r"[(\[,].*", title)
        found = self._look_up(title) or (self._look_up(title[: remark.start()]) if remark else None)
        if found and found[0] is Column.CHANCE and "%" in title:
            return Column.PERCENT, found[1]
        if found and found[0] is Column.COORDINATES and remark:
            order = self._look_up(remark[0])
            return order if order and order[0] is Column.LON_LAT else found
        return found

    def match(self, titles: Sequence[str]) -> dict[StrEnum, list[int]]:
        """Where each known column is. It has several places only if its best title is repeated."""
        found = [(at, meant) for at, title in enumerate(titles) if (meant := self.meaning(title))]
        best = {column: rank for _at, (column, rank) in sorted(found, key=lambda f: -f[1][1])}
        places: dict[StrEnum, list[int]] = {}
        for at, (column, rank) in found:
            if rank == best[column]:
                places.setdefault(column, []).append(at)
        return places

    def _look_up(self, title: str) -> tuple[StrEnum, int] | None:
        # “House 2” and “Player 1” are cells, not titles, so digits count.
        words = [normalise(w) for w in re.findall(r"[^\W_]+", re.sub(r"wgs.?84", "", title))]
        if whole := self._meanings.get("".join(words)):
            return whole
        bare = self._meanings.get("".join(word for word in words if word not in _IDLE))
        return bare and (bare[0], bare[1] + 1)


NAMES_AND_PLACES = Vocabulary()
