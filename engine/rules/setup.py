"""Making a game, and changing its settings afterwards."""

import re
from collections.abc import Mapping
from functools import cache
from random import Random
from typing import Annotated, Any, ClassVar, Self
from zoneinfo import available_timezones

from msgspec import Meta
from msgspec.structs import asdict, replace

from engine.actions import topics
from engine.actions.base import Action, ActionMeta, Condition
from engine.actions.conditions import ANY_TIME, NOT_OVER, before_freeze
from engine.actions.field_types import ATime, GivenName
from engine.actions.fields import FieldType, Outcome, ReadContext, Titles, fields_of, label, limited
from engine.model.constants import FOR_NEW_GAMES, LONGEST_RUN, RuleConstants
from engine.model.ground import check_ground_is_left
from engine.model.labels import SentenceParts
from engine.model.marks import draw_marks, marks_are_amiss, with_marks
from engine.model.place import place
from engine.model.rite.state import Marks
from engine.model.settings import Aids, PhoneHours, Settings
from engine.model.state import Deck, State
from engine.model.state_part import without
from engine.model.teams import TEAMS
from engine.refusals import Refusal
from geo.base.errors import InputError
from geo.base.language import N_, _
from geo.base.names import normalise, tidy
from geo.formulas import METHODS, TITLES, FormulaName
from geo.safe_ground import MAX_MARGIN_M

ORIGIN_RANGE_M = 2_000

AIDS_TITLES: dict[Aids, str] = {
    "none": N_("none: paper and pencil"),
    "place": N_("the Place only"),
    "everything": N_("everything"),
}
PHONE_HOURS_TITLES: dict[PhoneHours, str] = {
    "always": N_("always"),
    "hour": N_("for an hour a day"),
    "never": N_("never"),
}


@cache
def timezones() -> dict[str, str]:
    """Every zone's name, by its normalised name."""
    # "localtime" would mean another zone on another laptop.
    return {normalise(name): name for name in sorted(available_timezones() - {"localtime"})}


def _read_zone(given: str, _context: ReadContext) -> str:
    if normalise(given) not in timezones():
        raise InputError(_("“{name}” is not a time zone like Europe/Moscow.", name=tidy(given)))
    return timezones()[normalise(given)]


def _read_hour(given: str) -> str:
    found = re.fullmatch(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])(?::00)?", given.strip())
    if not found:
        raise InputError(_("“{text}” is not a time of day like 22:30.", text=tidy(given)))
    return f"{found[1]:0>2}:{found[2]}"


def _read_quiet_hours(given: tuple[str, ...], _context: ReadContext) -> tuple[str, ...]:
    hours = tuple(map(_read_hour, given))
    if hours and (len(hours) != 2 or hours[0] == hours[1]):
        raise InputError(_("Give lights-out and a different hour of rising, or neither."))
    return hours


Starts = Annotated[ATime, label("The Game starts")]
Zone = Annotated[str, FieldType("zone", GivenName, _read_zone), label("Time zone")]
Days = Annotated[int, limited(int, ge=1, le=90), label("Days in all")]
FinalDays = Annotated[int, limited(int, ge=1, le=90), label("Days of the Final Game")]
RiteHours = Annotated[
    float, limited(float, ge=0.1, le=2160), label("Hours before the end for the Rite")
]
AFormula = Annotated[FormulaName, Titles(TITLES), label("Formula")]
Reach = Annotated[float, limited(float, ge=0, le=100), label("Spiral: reach")]
Turn = Annotated[float, limited(float, ge=-360, le=360), label("Spiral: degrees for each player")]
Divisor = Annotated[float, limited(float, ge=0.01, le=10_000), label("Remainder: divisor")]
Outdoors = Annotated[bool, label("Keep the Place out of buildings")]
HomeRadius = Annotated[float, limited(float, ge=0, le=1_000), label("Reach of a point home, m")]
ApproveMoves = Annotated[bool, label("Moves wait for a master")]
Tolerance = Annotated[float, limited(float, ge=0.1, le=10_000), label("A claim may miss by, m")]
RollCall = Annotated[bool, label("Admit to the Rite only those who really came")]
CalculatorAids = Annotated[Aids, Titles(AIDS_TITLES), label("Calculators' aids")]
TurnSeconds = Annotated[int, limited(int, ge=1, le=86_400), label("Seconds for a turn of the duel")]
LongestRun = Annotated[
    int, limited(int, ge=1, le=LONGEST_RUN), label("Most cards in a turn of the duel")
]
MaxShift = Annotated[float, limited(float, ge=0, le=10_000), label("Reach of the Wand, m")]
NeedsNumbers = Annotated[bool, label("The Wand needs the True Numbers")]
WandMarks = Annotated[bool, label("Each team has a mark to aim the Wand at")]
DailyQuestions = Annotated[
    int, limited(int, ge=0, le=20), label("Questions about people for each day's sign")
]
Margin = Annotated[
    float,
    limited(float, ge=0, le=MAX_MARGIN_M),
    label("Keep away from the boundary and forbidden ground, m"),
]
QuietHours = Annotated[
    tuple[str, ...],
    FieldType(
        "hours",
        Annotated[
            tuple[GivenName, ...],
            Meta(description='Lights-out and rising, such as ["22:30", "07:30"]; empty for none'),
        ],
        _read_quiet_hours,
        describe=lambda hours, _state: "–".join(hours) or _("no"),
        null_is_empty=True,
    ),
    label("Quiet hours"),
]
WhenPhones = Annotated[PhoneHours, Titles(PHONE_HOURS_TITLES), label("Children have their phones")]
WithholdSecrets = Annotated[
    bool, label("Newcomers get the formula and the powers only once initiated")
]


_NOT_MADE = Condition(
    "already_done", N_("The game is made already."), lambda state, _m: not state.made_with
)


def _as_settings(fields: dict[str, Any]) -> dict[str, Any]:
    """An action stores “no quiet hours” as empty, since its None means “as they were”."""
    return fields | {"quiet_hours": None} if fields.get("quiet_hours") == () else fields


def _check_lengths(settings: Settings) -> None:
    if settings.final_days > settings.days:
        raise Refusal("malformed", _("The Final Game cannot be longer than the whole Game."))
    if settings.schedule.rite < settings.schedule.freeze:
        raise Refusal("malformed", _("The Rite cannot open before the Final Game starts."))


class CreateGame(Action, frozen=True, tag="create_game"):
    """Make the game. Always the first command."""

    title = N_("Make the game")
    sentence = N_("The game is made. It starts on {starts} ({timezone}).")
    allowed_when = (_NOT_MADE,)
    grounds = topics.REFUSED_BY_RULE
    voidable = False

    starts: Starts
    timezone: Zone
    days: Days = 7
    final_days: FinalDays = 2
    rite_hours: RiteHours = 6
    formula: AFormula = "spiral"
    reach: Reach = 1
    turn_deg: Turn = 137.5
    divisor: Divisor = 4
    home_radius_m: HomeRadius = 10
    approve_moves: ApproveMoves = False
    tolerance_m: Tolerance = 15
    calculator_aids: CalculatorAids = "everything"
    turn_seconds: TurnSeconds = 90
    max_shift_m: MaxShift = 100
    wand_needs_numbers: NeedsNumbers = False
    withhold_secrets: WithholdSecrets = False
    longest_run: LongestRun = 1
    outdoors: Outdoors = False
    roll_call: RollCall = False
    daily_questions: DailyQuestions = 0
    margin_m: Margin = 0
    quiet_hours: QuietHours | None = None
    wand_marks: WandMarks = False
    phone_hours: WhenPhones = "always"
    origin: Outcome[tuple[float, float]] = (0, 0)
    constants: Outcome[RuleConstants] = FOR_NEW_GAMES
    names_formula: Outcome[bool] = True

    @classmethod
    def commanded(cls, values: Mapping[str, Any]) -> Self:
        return cls(**values, names_formula="formula" in values)

    def check(self, state: State, meta: ActionMeta) -> None:
        _check_lengths(self._settings())

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        east, north = (lots.uniform(-ORIGIN_RANGE_M, ORIGIN_RANGE_M) for _axis in "en")
        return self.but(origin=(east, north))

    def apply(self, state: State, meta: ActionMeta) -> State:
        decks = dict.fromkeys(TEAMS, Deck(self.constants.full_deck))
        return state.but(
            made_with=self._settings(),
            formula_chosen_by="master" if self.names_formula else None,
            origin=self.origin,
            constants=self.constants,
            decks=decks,
        )

    def _settings(self) -> Settings:
        given = {field.name for field in fields_of(type(self))} & set(Settings.__struct_fields__)
        return Settings(**_as_settings({name: getattr(self, name) for name in given}))


class _Tuning(Action, frozen=True):
    """Changes the settings that it is given, and leaves the rest."""

    def check(self, state: State, meta: ActionMeta) -> None:
        if not self._changes():
            raise Refusal("malformed", _("Give at least one thing to change."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.but(made_with=self._tuned(state))

    def describe(self, parts: SentenceParts) -> str:
        given = [field for field in fields_of(type(self)) if field.name in self._changes()]
        changes = "; ".join(f"{_(field.label)}: {parts.fields[field.name]}" for field in given)
        return parts.say(self.sentence, changes=changes)

    def _changes(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    def _tuned(self, state: State) -> Settings:
        return replace(state.settings, **_as_settings(self._changes()))


def _settings_of(action: type[_Tuning], state: State) -> object:
    return [getattr(state.made_with, name, None) for name in action.__struct_fields__]


DATES = topics.Topic(
    "dates", topics.SETTINGS_CHANGED, lambda state: _settings_of(Reschedule, state)
)
FORMULA = topics.Topic(
    "formula", topics.SETTINGS_CHANGED, lambda state: _settings_of(SetFormula, state)
)
SETTINGS = topics.Topic(
    "settings", topics.SETTINGS_CHANGED, lambda state: _settings_of(ChangeSettings, state)
)


class Reschedule(_Tuning, frozen=True, tag="reschedule"):
    """Move deadlines that have not come yet."""

    title = N_("Reschedule")
    sentence = N_("The Game is rescheduled. {changes}.")
    allowed_when: ClassVar[tuple[Condition, ...]] = (NOT_OVER,)
    grounds = (DATES,)
    # A void could put a deadline in the past. Masters reschedule again instead.
    voidable = False

    starts: Starts | None = None
    timezone: Zone | None = None
    days: Days | None = None
    final_days: FinalDays | None = None
    rite_hours: RiteHours | None = None

    def check(self, state: State, meta: ActionMeta) -> None:
        super().check(state, meta)
        tuned = self._tuned(state)
        _check_lengths(tuned)
        old, new = state.settings.schedule, tuned.schedule
        if state.phase != "before" and new.start != old.start:
            raise Refusal("too_late", _("The Game has started: its start cannot move."))
        if state.frozen and new.freeze != old.freeze:
            raise Refusal("too_late", _("The Final Game has started: its start cannot move."))
        if (new.end if state.frozen else new.freeze) < meta.time:
            raise Refusal("too_late", _("That would put a deadline in the past."))


class SetFormula(_Tuning, frozen=True, tag="set_formula"):
    """Choose the formula of the Place, with its parameters."""

    title = N_("Choose the formula")
    sentence = N_("The formula is chosen. {changes}.")
    allowed_when = (before_freeze(N_("The Place is frozen: the formula cannot change.")),)
    grounds = (FORMULA,)
    may_be_late = correctable = moves_place = True

    formula: AFormula | None = None
    reach: Reach | None = None
    turn_deg: Turn | None = None
    divisor: Divisor | None = None
    outdoors: Outdoors | None = None

    def ask_first(self, state: State, meta: ActionMeta) -> str | None:
        warning = METHODS[self.formula].warning if self.formula else None
        return _(warning) if warning and self.formula != state.settings.formula else None

    def apply(self, state: State, meta: ActionMeta) -> State:
        tuned = super().apply(state, meta)
        return tuned.but(formula_chosen_by="master") if self.formula else tuned


class ChangeSettings(_Tuning, frozen=True, tag="change_settings"):
    """Change any setting other than the dates and the formula."""

    title = N_("Change the settings")
    sentence = N_("The settings are changed. {changes}.")
    allowed_when = ANY_TIME
    grounds = (SETTINGS,)
    moves_place = True

    home_radius_m: HomeRadius | None = None
    approve_moves: ApproveMoves | None = None
    tolerance_m: Tolerance | None = None
    calculator_aids: CalculatorAids | None = None
    turn_seconds: TurnSeconds | None = None
    longest_run: LongestRun | None = None
    max_shift_m: MaxShift | None = None
    wand_needs_numbers: NeedsNumbers | None = None
    withhold_secrets: WithholdSecrets | None = None
    roll_call: RollCall | None = None
    daily_questions: DailyQuestions | None = None
    margin_m: Margin | None = None
    quiet_hours: QuietHours | None = None
    wand_marks: WandMarks | None = None
    phone_hours: WhenPhones | None = None
    marks: Outcome[Marks | None] = None
    """Drawn anew if, after the freeze, these settings leave a team no mark to hit."""

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        tuned = state.but(made_with=self._tuned(state))
        if marks_are_amiss(tuned):
            return self.but(marks=draw_marks(tuned, place(state), state.plane, lots))
        return self

    def apply(self, state: State, meta: ActionMeta) -> State:
        state = super().apply(state, meta)
        # A take-back or a void may have undone the freeze that they were drawn for.
        is_current = self.marks and state.frozen and self.marks.place == state.frozen[-1].place
        return with_marks(state, self.marks, meta.time) if is_current else state

    def _changes(self) -> dict[str, Any]:
        return without(super()._changes(), "marks")

    def check(self, state: State, meta: ActionMeta) -> None:
        super().check(state, meta)
        if self.margin_m is None or self.margin_m == state.settings.margin_m:
            return
        if state.frozen:
            raise Refusal("frozen", _("The Place is frozen: the margin cannot change."))
        check_ground_is_left(state.camp, self.margin_m)
