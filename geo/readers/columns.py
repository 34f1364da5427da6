"""What a column's title, or a shape's property, means."""

import re
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum, auto

from geo.base.language import N_, _
from geo.base.names import MAX_NAME_LENGTH, normalise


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
    NOTE = auto()
    MORE_NAMES = auto()
    """Other people who share the row: a room's second bed, or the next house's column."""
    PART = auto()
    """Minutes, seconds or the hemisphere of the coordinate before it."""


_LABELS: dict[StrEnum, str] = {
    Column.NAME: N_("Name"),
    Column.SURNAME: N_("Surname"),
    Column.PATRONYMIC: N_("Patronymic"),
    Column.MORE_NAMES: N_("More people"),
    Column.HOME: N_("Home"),
    Column.ROOM: N_("Room"),
    Column.FLOOR: N_("Floor"),
    Column.LAT: N_("Latitude"),
    Column.LON: N_("Longitude"),
    Column.PART: N_("Minutes, seconds or hemisphere"),
    Column.COORDINATES: N_("Latitude and longitude"),
    Column.LON_LAT: N_("Longitude and latitude"),
    Column.EAST: N_("Metres east"),
    Column.NORTH: N_("Metres north"),
    Column.WKT: N_("Shape in WKT"),
    Column.CHANCE: N_("Chance"),
    Column.PERCENT: N_("Chance in percent"),
    Column.KIND: N_("Kind"),
    Column.LOOK: N_("Look on the map"),
    Column.NOTE: N_("Description"),
}

_TITLES: dict[StrEnum, str] = {
    Column.NAME: "fullname фио фи фамилияимя имяфамилия фамилияиимя имяифамилия фамилияимяотчество "
    "фамилияио фамилияинициалы фамилияиинициалы name имя firstname givenname forename ио "
    "playername имяигрока player игрок person participant участник camper "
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
    "номердома номеркорпуса tent палатка общежитие номеробщежития коттедж dormitory cottage "
    "residencehall hallofresidence",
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
_IDLE |= {"воспитанника", "учащегося", "обучающегося", "отдыхающего", "полностью"}
# A longer title that has one of these words may mean the column, if its cells agree.
_KEYWORDS: dict[StrEnum, str] = {
    Column.ROOM: r"комнат|палат[аы]$|room$",
    Column.HOME: r"корп|дом(а|ик|ика)?$|коттедж|палатк|прожива|размещ|общежит|общаг"
    r"|house|cabin|building|dorm|residen|accommodat|lodging|hostel",
    Column.LAT: r"latit|lattit|широт",
    Column.LON: r"longit|longt|долгот",
    Column.COORDINATES: r"координат|coordinat",
    Column.NAME: r"(фио|имя|имена|names?|кто|дети|детей|campers?|kids)$|воспитанник|участник",
    Column.SURNAME: r"фамили|surname|last$|family$",
    Column.PATRONYMIC: r"отчеств",
}
_SOMEBODY_ELSE = re.compile(
    r"\b(родител|мат(ь|ери)\b|мам[аы]|от(ец|ца)\b|пап[аы]|опекун|представител|вожат|воспитател"
    r"|учител|педагог|руководител|контактн|заказчик|сопровожд"
    r"|parent|mother|m[ou]m\b|dad\b|father|guardian|counsell?or|teacher|leader|emergency|contact"
    r"|kin\b)"
)
_SOMETHING_ELSE = re.compile(
    r"\b(тел\b|телефон|дата|рожден|возраст|лет\b|пол\b|класс|школ[аы]|адрес|город|почт|смен[аы]"
    r"|должност|примечан|коммент|кол\W?во|количеств|пут[её]вк"
    r"|phone|date|birth|dob\b|age\b|sex\b|gender|grade|school|address|city|town|e?-?mail|user"
    r"|notes?\b|comment|id\b)"
)
_GONE = re.compile(
    r"\b(выбы[лв]|отчислен|отказ(а(лся|лась))?\b|уехал|не (за|при)ехал|не едет|аннулир|отмен[её]н"
    r"|cancell?ed|withdr[ae]wn?\b|dropped out|no[- ]show)"
)
_CHILD = re.compile(r"реб[её]н|воспитанник|участник|ученик|child|camper|student|participant")
_SERIAL = re.compile(r"(?i)[#№ ]*|(№|n|no)?\.? ?(п[/.\\ ]?п\.?)?")
_LONGEST_TITLE = 60

POSITION = {Column.LAT, Column.LON, Column.COORDINATES, Column.LON_LAT, Column.WKT}
POSITION |= {Column.EAST, Column.NORTH}
LOCATING = POSITION | {Column.HOME}
NAMING = (Column.SURNAME, Column.NAME, Column.PATRONYMIC)


class Vocabulary:
    """The column titles that a reader knows: those of names and places, and a caller's own."""

    def __init__(
        self,
        more: Mapping[StrEnum, tuple[str, str]] | None = None,
        labels: Sequence[StrEnum] = (),
        squad: StrEnum | None = None,
        special: Collection[StrEnum] = (),
    ) -> None:
        """`more` gives each column's label and its titles, the best first.

        `labels` can name a row, and `squad` is the column that a group's heading fills. A table
        with one of the `special` columns is no plain list, and is read by its titles alone.
        """
        self.labels, self.squad, self.special = (Column.NAME, *labels), squad, special
        own = {column: titles for column, (_label, titles) in (more or {}).items()}
        self._labels = _LABELS | {column: it[0] for column, it in (more or {}).items()}
        self._keywords = ({squad: r"отряд|squad"} if squad else {}) | _KEYWORDS
        self.columns = {column.value: column for column in self._labels}
        self._meanings = {
            title: (column, 2 * rank)  # the odd ranks are for the same title with idle words
            for column, titles in (_TITLES | own).items()
            for rank, title in enumerate(titles.split())
        }

    def label(self, column: StrEnum) -> str:
        """The column's name in the reader's language."""
        return _(self._labels[column])

    def hint(self, title: str) -> StrEnum | None:
        """The column that an unknown title may stand for, by one of its words."""
        if len(title) > 2 * _LONGEST_TITLE or is_foreign(title) or re.search(r"\d", title):
            return None
        words = re.findall(r"[^\W_]+", re.sub(r"\bф\W*и\b(\W*о\b)?", "фио", title.casefold()))
        found = [it for it, stem in self._keywords.items() if any(re.match(stem, w) for w in words)]
        if found[:2] == [Column.NAME, Column.SURNAME] and not {"имя", "first"} & set(words):
            return Column.SURNAME
        return found[0] if found else None

    def meaning(self, title: str) -> StrEnum | None:
        """The column that a known title stands for."""
        found = self.ranked(title)
        return found[0] if found else None

    def guess(self, title: str) -> StrEnum | None:
        return self.meaning(title) or self.hint(title)

    def ranked(self, title: str) -> tuple[StrEnum, int] | None:
        """The title's meaning, and how far down that column's list of titles this one is."""
        if len(title) > _LONGEST_TITLE:
            return None
        title = title.casefold()
        remark = re.search(r"[(\[,].*", title)
        found = self._look_up(title) or (self._look_up(title[: remark.start()]) if remark else None)
        if found and found[0] in NAMING and is_somebody_else(title):
            return None
        if found and found[0] is Column.CHANCE and "%" in title:
            return Column.PERCENT, found[1]
        if found and found[0] is Column.COORDINATES and remark:
            order = self._look_up(remark[0])
            return order if order and order[0] is Column.LON_LAT else found
        return found

    def match(self, titles: Sequence[str]) -> dict[StrEnum, list[int]]:
        """Where each known column is. It has several places only if its best title is repeated."""
        found = [(at, meant) for at, title in enumerate(titles) if (meant := self.ranked(title))]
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


def is_somebody_else(title: str) -> bool:
    """Whether the title speaks of parents or teachers, whose names must not pass for children's."""
    return bool(_SOMEBODY_ELSE.search(title.casefold().replace("_", " ")))


def is_of_the_gone(text: str) -> bool:
    """Whether a cell or a sheet's title speaks of those who have left, or never came."""
    return bool(_GONE.search(text[:MAX_NAME_LENGTH].casefold()))


def is_of_children(title: str) -> bool:
    return bool(_CHILD.search(title.casefold())) and not is_somebody_else(title)


def is_foreign(title: str) -> bool:
    """Whether it is a usual title of a camp's list, for something that the game has no use for."""
    return is_somebody_else(title) or bool(_SOMETHING_ELSE.search(title.casefold()))


def is_serial(title: str) -> bool:
    return bool(title and _SERIAL.fullmatch(title))


def is_note(title: str) -> bool:
    return title.lower() in ("description", "desc", "описание", "cmt")
