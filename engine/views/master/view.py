"""What a master's pages poll."""

from msgspec import Struct
from msgspec.structs import asdict

from engine.journal.moment import Moment
from engine.journal.versions import version
from engine.model.labels import name_of
from engine.model.pairs import WhichNumber
from engine.model.settings import Settings
from engine.model.week import day_of, sign_of
from engine.rules.rite.gathering import on_the_roll
from engine.viewers import Id, Viewer
from engine.views.allowed import allowed, allowed_late
from engine.views.master.attention import Alert, alerts
from engine.views.master.guesses import WrongGuesses, wrong_guesses
from engine.views.master.waiting import Waiting, waiting
from engine.views.public import Deadlines, deadlines
from engine.views.rite import RiteView, rite_view
from engine.views.summary import Summary, summary
from engine.views.way import way_of
from geo.plane import Point
from geo.way import Way


class CacheView(Struct, frozen=True):
    code: str
    where: Point
    ingredient: str | None
    number: WhichNumber | None


class MasterView(Summary, frozen=True, kw_only=True, tag_field="viewer", tag="master"):
    name: str
    settings: Settings | None
    """None until the game is made."""
    deadlines: Deadlines | None
    revealed: bool
    clock_jumped: bool
    waiting: list[Waiting]
    alerts: list[Alert]
    caches: list[CacheView]
    sign: str | None
    """Today's."""
    duel: RiteView | None
    unticked: int
    """How many the roll call still waits for."""
    way: Way | None
    wrong_guesses: WrongGuesses
    last_action: Id | None
    links: str
    """The version of all links, so that no open page goes on showing a dead one."""
    allowed: list[str]
    allowed_late: list[str]


def master_view(moment: Moment, who: Id) -> MasterView:
    state, rows = moment.state, moment.journal.rows
    viewer = Viewer("master", who)
    made = state.made_with is not None
    return MasterView(
        **asdict(summary(state)),
        name=name_of(state, who) or "",
        settings=state.made_with,
        deadlines=deadlines(state) if made else None,
        revealed=state.revealed,
        clock_jumped=moment.clock_jumped,
        waiting=waiting(state),
        alerts=alerts(moment) if made else [],
        caches=[
            CacheView(it.code, it.where, None if it.number else it.ingredient, it.number)
            for it in state.caches.values()
        ],
        sign=sign_of(state, day_of(state, moment.now)) if made else None,
        duel=rite_view(moment, viewer) if made else None,
        unticked=sum(who not in state.rite.present for who in on_the_roll(state)),
        way=way_of(moment, viewer),
        wrong_guesses=wrong_guesses(moment),
        last_action=rows[-1].meta.id if rows else None,
        links=version(moment, viewer, "links"),
        allowed=allowed(moment, viewer),
        allowed_late=allowed_late(moment, viewer) if made else [],
    )
