"""Random commands of every kind, made from their fields' types. Most are plausible, not legal."""

import json
from datetime import timedelta
from random import Random

from msgspec import inspect
from msgspec.structs import asdict

from engine.actions.fields import fields_of, shape_of
from engine.journal.registry import COMMANDS
from engine.model.clauses import MASTERS_OWN
from engine.model.evidence import QUESTION_TITLES, latest_facts, subject_name
from engine.model.place import true_numbers
from engine.model.rite.cards import PACK
from engine.model.rite.hidden_rules import BUILT_IN
from engine.model.state import viewer_of
from engine.model.teams import TEAMS
from engine.viewers import MASTER, REPRESENTATIVE, Viewer
from geo.plan_edits import editable
from tests.support.ground import CAMP
from tests.support.table import SET_UP, START, grid

PLAN = json.loads(SET_UP[1])["plan"]
OFF_THE_LIST = ["The cook", "Тётя Валя", "<i>{{7*7}}</i>", "=1+1"]
NICKNAMES = ["Hoot", "Рыжий"]
ROOMS = ["101", "102", "201", "3А", "<b>"]
THINGS = ["salt", "Bell", "Fern", "Ржавый ключ", "{0}"]


def degrees(east_m, north_m):
    """A point of the sample camp's grid, in the form that a game with no plan takes too."""
    return asdict(CAMP.from_grid(east_m, north_m))


class Chance:
    """Makes commands for a table, looking at its secrets so that a fair share are accepted."""

    def __init__(self, table, seed=0):
        self.table, self.lots = table, Random(seed)

    def pick(self, things, otherwise="Nobody"):
        things = list(things)
        return self.lots.choice(things) if things else otherwise

    def odds(self, chance):
        return self.lots.random() < chance

    def command(self, verb):
        """The command with its own fields, as a player or a master might send it."""
        self.state = state = self.table.state
        fields = [it for it in fields_of(COMMANDS[verb]) if it.required or self.odds(0.4)]
        command = {"do": verb} | {field.name: self.value(field) for field in fields}
        return command | (AIMS[verb](self, state) if verb in AIMS and self.odds(0.85) else {})

    def sending(self, verb):
        """A sender and his command, at times sent for a player, late, or as a correction."""
        action, command = COMMANDS[verb], self.command(verb)
        moment = self.table.game.look()
        sender = self._sender(action.sender.name)
        if sender.kind == "player" and self.odds(0.3):
            sender, command = MASTER, command | {"as": self.state.names[sender.id]}
        if sender.kind == "master" and action.may_be_late and self.odds(0.25):
            back = timedelta(minutes=self.pick([0, 1, 600, 3000]))
            command["when"] = (moment.now - back).isoformat()
        if sender.kind == "master" and action.correctable and self.odds(0.2):
            alike = [meta.id for meta, it in moment.journal.rows if type(it) is action]
            command["corrects"] = self.pick(alike, None)
        return sender, command

    def value(self, field):
        if field.type and field.type.name not in ("limited", "left"):
            return FIELD_TYPES[field.type.name](self, self.state)
        match shape := shape_of(field.given):
            case inspect.LiteralType():
                return self.pick(shape.values)
            case inspect.BoolType():
                return self.odds(0.5)
            case inspect.IntType() | inspect.FloatType():
                low, high = max(shape.ge, -60), min(shape.le, 60)
                return low + self.lots.randint(0, int(high - low) // self.pick([1, 10, 10]))
            case inspect.StrType() if field.name == "answers":
                return self.pick(self.state.pending, "nothing")
            case inspect.VarTupleType() if field.name == "answers":
                return self.lots.sample(list(QUESTION_TITLES), 4)
            case inspect.VarTupleType():
                return self.lots.sample(MASTERS_OWN, 8)
            case inspect.StructType():
                return dict(zip(TEAMS, self.lots.sample([0, 1], 2), strict=True))
        raise NotImplementedError(f"Teach Chance to make a {field.name}.")

    def point(self):
        metres = self.lots.uniform(-10, 410), self.lots.uniform(0, 300)
        return grid(*metres) if self.odds(0.3) else degrees(*metres)

    def name_among(self, people):
        return self.pick(self.state.names[person] for person in people)

    def _sender(self, role):
        state = self.state
        holders = list(state.players)
        if role == "master":
            holders = list(state.masters)
        elif role == "chief":
            holders = [state.chief] if state.chief else holders
        elif role == "final master":
            holders = [who for who in holders if state.players[who].final_master] or holders
        elif role.startswith("admitted"):
            holders = [*state.rite.admitted, *[REPRESENTATIVE.id] * ("representative" in role)]
            if (duel := state.rite.duel) and self.odds(0.8):
                at_the_table = filter(state.is_standing, state.rite.admitted)
                to_move = [it for it in at_the_table if state.team_of(it) == duel.round.turn]
                holders = to_move or [REPRESENTATIVE.id]
        elif role != "player":
            holders = [who for who in holders if state.players[who].role == role]
        if self.odds(0.03):
            holders = [*state.masters, *state.players, "representative", "spectator"]
        return viewer_of(self.pick(holders, MASTER.id), state) or Viewer("player", "gone")


def _a_killing(chance, state):
    victim = chance.pick((it for it in state.living if it.weakness), None)
    return {"victim": state.names[victim.id], "method": victim.weakness} if victim else {}


def _a_card(chance, state):
    now = state.rite.duel and state.rite.duel.round
    if not now:
        return {}
    hand = now.hands[now.turn]
    card, *then = chance.lots.sample(
        hand, chance.lots.randint(1, min(len(hand), state.settings.longest_run))
    )
    return {"card": card, "then": then, "tries": None, "round": None}


def _a_pending(*kinds):
    return lambda chance, state: {
        "action": chance.pick(it.id for it in state.pending.values() if it.kind in kinds)
    }


def _an_action(chance, _state):
    rows = chance.table.game.look().journal.rows
    return chance.pick(meta.id for meta, _action in rows[-chance.pick([3, 20, 1000]) :])


def _someone(chance, state):
    return chance.pick([*state.names.values(), *OFF_THE_LIST, *NICKNAMES])


def _indoors(chance, state):
    room = chance.pick(state.camp.of_kind("room"), None)
    if room and chance.odds(0.7):
        return {"building": state.camp.by_id[room.building].name, "room": room.name}
    return {"building": f"House {chance.lots.randint(1, 8)}"}


def _home(chance, state):
    return chance.point() if chance.odds(0.4) else _indoors(chance, state)


def _a_ritual(chance, state):
    held = [it for pair in state.pairs.values() for it in pair.artifacts]
    artifact = chance.pick(held, None)
    if artifact is None:
        return {}
    question = chance.pick([None, *artifact.answers])
    about = {"building_count": _indoors(chance, state)["building"], "numbers": None}
    if state.settings.is_daily:
        question = chance.pick([question, "plays", "cache"])
    return {
        "artifact": None if state.settings.is_daily else artifact.name,
        "question": question,
        "about": about.get(question, _someone(chance, state)),
    }


def _a_fact(chance, state):
    facts = [it for pair in state.pairs.values() for it in latest_facts(pair, state).values()]
    fact = chance.pick(facts, None)
    if fact is None:
        return {}
    return {"question": fact.asked.question, "about": subject_name(fact.asked, state) or None}


def _a_listing(chance, state):
    details = {"squad": chance.pick(["", "1", "2"]), "nicknames": chance.lots.sample(NICKNAMES, 1)}
    return [{"name": _someone(chance, state), "home": _home(chance, state)} | details]


FIELD_TYPES = {
    "hours": lambda chance, _state: chance.pick([[], ["22:30", "07:30"], ["01:00", "05:00"]]),
    "name": lambda chance, _state: chance.pick(THINGS),
    "text": lambda chance, _state: f"<b>Note</b> {{{chance.lots.getrandbits(16)}}} о Месте",
    "someone": _someone,
    "person": _someone,
    "suspect": _someone,
    "noted": _someone,
    "about": _someone,
    "tag": lambda chance, state: chance.pick(it.code for it in state.caches.values()),
    "site": lambda chance, state: _indoors(chance, state) if chance.odds(0.4) else chance.point(),
    "rooms": lambda chance, _state: chance.lots.sample(ROOMS, 3),
    "player": lambda chance, state: chance.name_among(state.players),
    "caster": lambda chance, state: chance.name_among(state.players),
    "pair": lambda chance, state: chance.pick(pair.name for pair in state.pairs.values()),
    "ingredient": lambda chance, state: chance.pick(state.ingredients),
    "own_ingredient": lambda chance, _state: chance.pick(THINGS),
    "action": _an_action,
    "point": lambda chance, _state: chance.point(),
    "home": _home,
    "time": lambda chance, _state: chance.pick([START, "2003-06-23T06:00+04:00"]),
    "day": lambda chance, _state: f"2003-06-{chance.lots.randint(22, 30)}",
    "zone": lambda _chance, _state: "Europe/Moscow",
    "plan": lambda chance, _state: PLAN | {"features": PLAN["features"][chance.pick([0, 0, 1]) :]},
    "people": _a_listing,
    "story_pack": lambda chance, _state: {"weaknesses": THINGS, "premise": chance.pick(THINGS)},
    "card": lambda chance, _state: chance.pick(PACK),
    "cards": lambda chance, _state: chance.lots.sample(PACK, chance.pick([0, 0, 1, 2])),
    "rule": lambda chance, _state: chance.pick(BUILT_IN),
}
"""A value for each `FieldType`."""

AIMS = {
    "change_artifact": lambda chance, state: chance.pick(
        ({"pair": p.name, "artifact": it.name} for p in state.pairs.values() for it in p.artifacts),
        {},
    ),
    "accuse": lambda chance, state: {"name": _someone(chance, state)},
    "approve": _a_pending("move", "overflow", "ritual", "kill"),
    "call_rite": lambda _chance, _state: {"time": "2003-06-29T23:00"},
    "claim_place": lambda chance, _s: (
        {"where": chance.table.place()} if chance.table.summary.place else {}
    ),
    "create_game": lambda _chance, _state: {"days": 7, "final_days": 2, "rite_hours": 6},
    "dismiss": _a_pending("move", "overflow", "unmatched", "ritual", "message", "kill"),
    "edit_camp": lambda _chance, state: {"plan": editable(state.camp)},
    "lay_out_rooms": lambda chance, _state: {"building": f"House {chance.lots.randint(1, 3)}"},
    "extend_game": lambda chance, _state: {"minutes": chance.pick([1, 30])},
    "form_pair": lambda chance, _state: {"pair": f"Pair {chance.lots.getrandbits(16)}"},
    "give_numbers": lambda _c, state: dict(
        zip(("east", "north"), true_numbers(state) or (0, 0), strict=True)
    ),
    "match_accusation": _a_pending("unmatched"),
    "note_person": lambda chance, state: {"name": _someone(chance, state)},
    "note_count": lambda chance, state: {
        "building": chance.pick([None, _indoors(chance, state)["building"]])
    },
    "perform_ritual": _a_ritual,
    "give_sign": lambda _chance, _state: {"day": None},
    "mark_sign_unseen": lambda chance, state: chance.pick(
        ({"pair": it.name, "day": str(day)} for it in state.pairs.values() for day in it.signs), {}
    ),
    "report_tag_missing": lambda _chance, _state: {"clue": 1},
    "switch_fact": _a_fact,
    "play_card": _a_card,
    "record_kill": _a_killing,
    "report_kill": _a_killing,
    "match_victim": _a_pending("kill"),
    "drop_part": lambda chance, state: {"name": chance.pick(it.who.name for it in state.cast)},
    **dict.fromkeys(
        ("cause_incident", "pause_round", "record_round", "resume_round"),
        lambda _chance, state: {"round": min(state.rite.current, 3)},
    ),
    **dict.fromkeys(
        ("start_round", "use_ingredient"), lambda _c, state: {"round": min(state.rite.coming, 3)}
    ),
    "reschedule": lambda c, _s: {"days": 7, "final_days": c.pick([2, 3]), "rite_hours": 7},
    "take_back": lambda _c, _s: (
        dict.fromkeys(["starts", "timezone", "days", "rite_hours"]) | {"final_days": 1}
    ),
    "shift_place": lambda c, _s: {axis: c.lots.uniform(-40, 40) for axis in ("east_m", "north_m")},
}
"""Fields for the commands that blind chance would seldom get past the rules."""
