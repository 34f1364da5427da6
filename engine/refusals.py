"""Why a command was not carried out."""

from typing import Literal

from msgspec import Struct

Code = Literal[
    # Any command, in this order.
    "malformed",
    "not_allowed",
    "dead",
    "team_out",
    "unknown_name",
    "clock_jumped",
    "stale",
    # A command's own.
    "already_done",
    "already_playing",
    "at_home",
    "bearer_is_player",
    "burnt",
    "frozen",
    "has_dependents",
    "name_taken",
    "no_charge",
    "no_place",
    "no_wand",
    "not_allowed_ground",
    "not_in_hand",
    "not_your_turn",
    "numbers_needed",
    "outside_camp",
    "paused",
    "quiet_hours",
    "too_early",
    "too_far",
    "too_late",
    "wrong_code",
    "wrong_kind",
    "wrong_method",
    "wrong_numbers",
]


class NameQuestion(Struct, frozen=True):
    """“Did you mean…?” The command may be sent again with the answer."""

    typed: str
    choices: dict[str, str]
    """Full names, each with what tells him from the others."""
    may_be_new: bool
    """Naming `typed` in `new_people` answers that he is none of them."""


class Refusal(Exception):
    """A command that changed nothing. Programs read `code`; people read `message`.

    A refusal goes to the sender, so it must depend only on what he may know.
    """

    def __init__(
        self, code: Code, message: str, field: str = "", question: NameQuestion | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field
        """The field at fault, if it is one. The message calls it by its label."""
        self.question = question

    @property
    def for_programs(self) -> str:
        """The message, with the name that a command gives the field."""
        return f"{self.message} [{self.field}]" if self.field else self.message
