"""Two games that differ only in what one observer may not know.

Both get the same `shared` commands, which he may know of. Between those, each gets its own random
`secrets`. Whatever he is then shown must be the same in both.

To extend it, add a line to `SECRETS` for a new secret, or send more of your own:

    worlds = Worlds("calculator", seed).until(FINAL)
    worlds.shared("Fox", "note_person", name="Bee", belief="sure")
    worlds.keep_secrets()
    worlds.assert_same(lambda table: table.view("Fox"))
"""

import json
from contextlib import nullcontext, suppress
from random import Random
from unittest.mock import patch

from engine.model.evidence import FOR_THE_NOTEBOOK, true_answer
from engine.model.pairs import Asked
from engine.refusals import Refusal
from engine.viewers import MASTER
from tests.support.chance import NICKNAMES, OFF_THE_LIST, PLAN, ROOMS, THINGS, Chance, degrees
from tests.support.table import END, EVE, FINAL, LAST_NIGHT, MIDWEEK, SET_UP, Table, moscow

OBSERVERS = {
    "stranger": None,
    "newcomer": "Pike",
    "caster": "Owl",
    "calculator": "Fox",
    "chief": "Owl",
    "dead": "Fox",
    "out": "Owl",
    "duellist": "Owl",
    "representative": "representative",
    "spectator": "spectator",
}
"""Each kind of observer, and who he is. The players among them are of pair A, the Openers."""

GUESTS = ("representative", "spectator")
OURS = ("Owl", "Fox", "Pike")
GUEST_PAIR = ("Guest", "Host", "Porter")
STAFF_PAIR = ("Aide", "Usher")
FULL_NAME = "Юдина Ева Марковна"
TYPOS = ("Юдина Ефа", "Ravn", "Hooт", "Ева", "The cok")
"""Like a name on the list, or like one that only a secret joining makes known."""
RITUAL = ("perform_ritual", "approve")
RITE_OPEN = "2003-06-29T22:00"
"""Others have been admitted by then, and are playing a round."""
TIMES = (EVE, MIDWEEK, FINAL, LAST_NIGHT, RITE_OPEN, END)


class Probe(Chance):
    """Makes the observer's commands. He has found no tag, so his codes are one letter out."""

    def command(self, verb):
        command = super().command(verb)
        return command | {"code": f"0{command['code'][1:]}"} if verb == "find_cache" else command


class Secrets(Chance):
    """Makes commands that the observer may not know of, by the rules and not by trying them."""

    def __init__(self, table, seed, kind):
        super().__init__(table, seed)
        self.kind, self.observer = kind, OBSERVERS[kind]

    def outsider(self):
        listed = [self.state.names[person] for person in self.state.listed]
        return self.pick(name for name in [*listed, *OFF_THE_LIST, *TYPOS] if name not in OURS)

    def duplicate(self):
        """An unlisted record, and a listed one to merge it into."""
        names = {who: name for who, name in self.state.names.items() if name not in OURS}
        strays = (
            names[who]
            for who in names
            if who not in self.state.listed and names[who] not in (*GUEST_PAIR, *STAFF_PAIR)
        )
        return {"name": self.pick(strays), "into": self.pick([FULL_NAME, "Raven", "Hare"])}

    def another(self):
        """Any player but the observer. His partner too."""
        names = (self.state.names[player] for player in self.state.players)
        return self.pick(name for name in names if name != self.observer)

    def rival(self):
        """A player of another pair."""
        names = (self.state.names[player] for player in self.state.players)
        return self.pick(name for name in names if name not in OURS)

    def entrant(self):
        """A rival who may get into the Rite unseen. A duellist is told his allies there."""
        name = self.rival()
        person = self.state.named(name)
        is_ally = person in self.state.players and self.state.team_of(person) == "openers"
        return "Nobody" if is_ally and self.kind == "duellist" else name

    def other_pair(self):
        return self.pick(pair.name for pair in self.state.pairs.values() if pair.name != "A")

    def ritual(self):
        """A rival's ritual, or one of his own caster's that a calculator is told nothing of."""
        caster = self.pick(
            it for it in self.state.players.values() if it.role == "caster" and self._is_hidden(it)
        )
        held = self.state.pair_of(caster.id).artifacts if caster != "Nobody" else ()
        artifact = self.pick(held, None)
        if artifact is None:
            return None
        ours = self.state.names[caster.id] in OURS
        questions = [it for it in artifact.answers if not (ours and it in FOR_THE_NOTEBOOK)]
        question = self.pick(questions, None)
        about = {"building_count": "House 1", "numbers": None}.get(question, self.outsider())
        sent = {"artifact": artifact.name, "question": question, "about": about}
        return sent | {"as": self.state.names[caster.id]}

    def waiting_ritual(self):
        waiting = (it for it in self.state.pending.values() if it.asked)
        hidden = (it.id for it in waiting if self._is_hidden(self.state.players[it.player]))
        return {"action": self.pick(hidden)}

    def waiting_kill(self, *, to_count=False):
        """A report, the observer's own too. One that counts must not be of his own death."""
        reports = (it for it in self.state.pending.values() if it.kill)
        ours = {self.state.named(name) for name in OURS}
        return self.pick(it.id for it in reports if not (to_count and it.kill.victim in ours))

    def answer(self, *, to_count):
        if self.state.frozen and self.odds(0.5):
            return {"action": self.waiting_kill(to_count=to_count)}
        return self.waiting_ritual()

    def staging(self):
        """Sent by the Final Game's masters, of whom only the chief is an observer."""
        staff = (it.id for it in self.state.players.values() if it.final_master)
        return None if self.kind == "chief" else {"as": self.name_among(staff)}

    def _is_hidden(self, caster):
        return self.state.names[caster.id] not in OURS or self.observer == "Fox"

    def unread_story(self):
        """Parts of the pack that the observer does not read."""
        other_craft = "caster" if self.observer == "Fox" else "calculator"
        briefings = {reader: f"Text {self.lots.random()}" for reader in ("closers", other_craft)}
        pack = {"briefings": briefings, "weaknesses": self.lots.sample(THINGS, 3)}
        return {"language": None, "pack": pack} if self._has_story() else None

    def deal(self):
        """A deal is seen by one who gets something from it."""
        ours = (self.state.players.get(self.state.named(name)) for name in OURS)
        lacking = any(player and not player.weakness for player in ours)
        return {"charges": self.pick([1, 5])} if self._has_story() and not lacking else None

    def _has_story(self):
        return self.state.story_pack is not None

    def pair_for_magic(self):
        """A calculator may not know even what his own caster has."""
        return "A" if self.observer == "Fox" and self.odds(0.3) else self.other_pair()


def _rivals_death(s):
    victim = s.rival()
    player = s.state.players.get(s.state.named(victim))
    return {"victim": victim, "method": (player and player.weakness) or "salt"}


def _rivals_artifact(s):
    held = [(it.name, own.name) for it in s.state.pairs.values() for own in it.artifacts]
    pair, artifact = s.pick((it for it in held if it[0] != "A"), ("Nobody", "Nothing"))
    return {"pair": pair, "artifact": artifact}


def _rivals_ingredient(s):
    held = s.state.ingredients.values()
    return s.pick(it.id for it in held if s.state.pairs[it.pair].name != "A")


SECRETS = {
    "form_pair": lambda s: {"caster": s.outsider(), "calculator": s.outsider()},
    "add_double": lambda s: {"pair": s.other_pair(), "name": s.outsider()},
    "set_team": lambda s: None if s.kind == "duellist" else {"pair": s.other_pair()},
    "merge_people": lambda s: s.duplicate(),
    "initiate": lambda s: {"name": s.rival()},
    "report_home": lambda s: {"as": s.another()},
    "set_weakness": lambda s: {"name": s.another()},
    "accuse": lambda s: {"as": s.another(), "name": s.pick([s.outsider(), *OURS, "Nobody"])},
    "match_accusation": lambda s: {},
    "reward": lambda s: {"cards": s.pick([1, 2, 3])},
    "penalise": lambda s: {"cards": 1} if max(s.table.decks) < 48 else None,
    "put_out": lambda s: (
        {"team": "closers"} if s.kind not in ("out", "duellist") and s.odds(0.1) else None
    ),
    "mark_left": lambda s: {"name": s.rival()},
    "sentence": lambda s: {"name": s.rival()},
    "record_kill": lambda s: {"killer": s.another(), **_rivals_death(s)},
    "claim_place": lambda s: {"as": s.entrant()},
    "need_master": lambda s: {"as": s.another()},
    "confirm_walk": lambda s: {},
    "write_to_masters": lambda s: {"as": s.another()},
    "write_to_player": lambda s: {"name": s.another()},
    "announce": lambda s: {"team": "closers"},
    "note_person": lambda s: {"as": s.rival()},
    "save_hypothesis": lambda s: {"as": s.rival()},
    "grant_artifact": lambda s: {"pair": s.pair_for_magic()},
    "grant_ingredient": lambda s: {"pair": s.pair_for_magic()},
    "set_story_pack": lambda s: s.unread_story(),
    "deal_story": lambda s: s.deal(),
    "redraw_weakness": lambda s: {"name": s.another()},
    "change_artifact": lambda s: _rivals_artifact(s),
    "change_ingredient": lambda s: {"ingredient": _rivals_ingredient(s)},
    "reveal_numbers": lambda s: {"pair": s.pair_for_magic()},
    "perform_ritual": lambda s: s.ritual(),
    "report_kill": lambda s: {"as": s.another()},
    "match_victim": lambda s: {"action": s.waiting_kill(), "name": s.rival()},
    "approve": lambda s: s.answer(to_count=True),
    "dismiss": lambda s: s.answer(to_count=False) if s.odds(0.3) else None,
    "hide_cache": lambda s: {},
    "find_cache": lambda s: {"as": s.rival()},
    "note_count": lambda s: {"as": s.rival()},
    "switch_fact": lambda s: {"as": s.rival()},
    "divine": lambda s: {"caster": s.rival()},
    "join_final_masters": lambda s: (
        None if s.kind == "chief" else {"name": s.rival(), "chief": s.odds(0.5)}
    ),
    "give_part": lambda s: s.staging(),
    "drop_part": lambda s: s.staging(),
    "note_grail": lambda s: s.staging(),
    "give_ruling": lambda s: None if s.kind == "chief" else {"as": s.rival()},
    "bring_grail": lambda s: {},
    "set_formula": lambda s: (
        {"formula": s.pick(["spiral", "median"])} if s.observer != "Fox" else None
    ),
    "refreeze": lambda s: {},
    "admit": lambda s: {"name": s.entrant()},
    "mark_present": lambda s: {"name": s.entrant()},
    "draw_rules": lambda s: {},
    "write_ending": lambda s: {},
    "add_master": lambda s: {},
    "wait": lambda s: {},
}
"""For each verb, the fields that keep it from the observer, or None if it would not be a secret."""


class Worlds:
    def __init__(self, kind, seed=0, *, plan=True):
        self.kind, self.observer, self.seed = kind, OBSERVERS[kind], seed
        # Different lots make the game, so the secret origins differ.
        self.tables = [Table(seed=2 * seed + n, lines=SET_UP[:1]) for n in range(2)]
        self.secrets = [Secrets(t, f"{seed}/{n}", kind) for n, t in enumerate(self.tables)]
        self._times, self._step = list(TIMES), 0
        for guest in GUESTS:
            self._in_both(lambda table, guest=guest: table.game.reissue(MASTER, guest))
        people = json.loads(SET_UP[2])["people"]
        if plan:
            self.shared("master", "set_camp", plan=PLAN)
            self.shared("master", "lay_out_rooms", building="House 1", rooms=ROOMS)
            for person, room in zip(people[::4], ROOMS, strict=False):
                person["home"] = {"building": "House 1", "room": room}
        else:
            people = [{"name": person["name"]} for person in people]
        for person, nickname in zip(people[-2:], NICKNAMES, strict=True):
            person |= {"squad": "2", "nicknames": [nickname]}
        people.append({"name": FULL_NAME})
        self.shared("master", "add_people", people=people)

    def shared(self, by, do, /, **fields):
        """Send a command in both worlds, with the same lots, so that it makes the same ids."""
        self._in_both(lambda table: table.do(by, do, **fields))

    def keep_secrets(self, *verbs):
        """Let each world go its own way for a while, in these verbs or in all."""
        for table, secrets in zip(self.tables, self.secrets, strict=True):
            choice = verbs or [*SECRETS, *["form_pair", "report_home"] * 3, *RITUAL * 2]
            for _attempt in range(secrets.lots.randint(25, 50)):
                command = secrets.command(verb := secrets.pick(choice))
                if (fields := SECRETS[verb](secrets)) is not None:
                    with suppress(Refusal):
                        table.game.submit(MASTER, command | fields)
                        if secrets.odds(0.05):
                            table.void(table.last)

    def level_counts(self, building):
        """Let players join pair Z unseen, until the worlds agree on this count and the whole."""

        def count(table, about):
            asked = Asked("", "building_count" if about else "head_count", about)
            return true_answer(asked, table.state)

        for about, home in ((building, building), ("", "House 8")):
            most = max(count(table, about) for table in self.tables)
            for table in self.tables:
                for number in range(most - count(table, about)):
                    name = f"Extra {home} {number}"
                    table.do("master", "add_double", pair="Z", name=name, role="caster")
                    table.do("master", "report_home", as_=name, home=home)

    def until(self, time):
        """Play on through `TIMES`, as far as this one."""
        while self._times and moscow(self._times[0]) <= moscow(time):
            now = self._times.pop(0)
            for table in self.tables:
                table.at(now)
            self.keep_secrets()
            STORY.get(now, lambda _worlds: None)(self)
            self.keep_secrets()
        return self

    def assert_same(self, observe):
        with self._agreeing_on_the_goal():
            first, second = (observe(table) for table in self.tables)
        assert first == second, f"A leak: {_parting(first, second)}"

    def _agreeing_on_the_goal(self):
        """The admitted are led to the Place, so a duellist's way has the same goal in both."""
        if self.kind != "duellist":
            return nullcontext()
        return patch("engine.views.way.place", return_value=self.tables[0].summary.place)

    def _in_both(self, act):
        self._step += 1
        for table in self.tables:
            own_lots, table.game.lots = table.game.lots, Random(f"{self.seed}/shared/{self._step}")
            act(table)
            table.game.lots = own_lots


def _parting(first, second):
    """Where two observations first differ."""
    if isinstance(first, dict) and first.keys() == second.keys():
        key = next(key for key in first if first[key] != second[key])
        return f"{key} {_parting(first[key], second[key])}"
    first, second = repr(first), repr(second)
    parts_at = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    start = max(next(parts_at, 0) - 150, 0)
    return "\n".join(["", first[start : start + 300], second[start : start + 300]])


def _eve(worlds):
    shared = worlds.shared
    shared("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    shared("master", "grant_artifact", pair="A", artifact="Bell", effect="Rings")
    shared("master", "equip_casters", charges=3)
    shared("master", "grant_ingredient", pair="A", ingredient="Fern", power=2, kind="personal")
    for name in ("Owl", "Fox"):
        shared(name, "report_home", home=degrees(150, 100))
        shared("master", "set_weakness", name=name, method="salt")
    shared("master", "set_story_pack")


def _midweek(worlds):
    shared = worlds.shared
    shared("master", "add_double", pair="A", name="Pike", role="caster")
    shared("master", "set_weakness", name="Pike", method="salt")
    shared("master", "announce", text="Supper is late")
    shared("Owl", "perform_ritual", artifact="Bell", account="Rang it")
    shared("master", "send_omen", charges=1)
    shared("master", "call_rite", time=RITE_OPEN)
    shared("Fox", "note_count", players=12)
    shared("Fox", "claim_place", where=degrees(-500, 0))
    for name, belief in {"Raven": "sure", "Hare": "likely", "The cook": "doubtful"}.items():
        shared("Fox", "note_person", name=name, belief=belief)
    shared("Fox", "save_hypothesis", name="First")
    for name in OURS:
        shared(name, "accuse", name=Random(name).choice(["Raven", "Hare", "The cook"]))
        shared(name, "write_to_masters", text="Who else plays?")
        shared("master", "write_to_player", name=name, text="Find out")
    if worlds.kind == "chief":
        shared("master", "join_final_masters", name="Owl", chief=True)
        shared("Owl", "give_ruling", text="The bridge is down")
        # One of his staff, whose team, pair and life then differ between the worlds.
        shared("master", "form_pair", pair="S", team="openers", caster="Aide", calculator="Usher")
        shared("master", "join_final_masters", name="Aide")
        for name in ("Raven", "Hare", "The cook", "Ravn"):
            shared("Owl", "give_part", name=name, part="A witness")
            shared("Owl", "note_grail", holder=name, state="whole")
    if worlds.kind == "dead":
        shared("master", "sentence", name="Fox", reason="Told all")
    if worlds.kind == "out":
        shared("master", "put_out", team="openers", reason="Told all")


def _final(worlds):
    if worlds.kind not in ("dead", "out"):
        for victim in ("Raven", "Hare", "The cook"):
            report = {"victim": victim, "method": "salt", "where": degrees(150, 100)}
            worlds.shared("Owl", "report_kill", **report)


def _rite(worlds):
    shared = worlds.shared
    if worlds.observer in GUESTS:
        return  # They watch the table from the opening on, so for them it stays shut.
    team = "closers" if worlds.kind in ("out", "duellist") else "openers"
    shared("master", "form_pair", pair="Z", team=team, caster="Guest", calculator="Host")
    shared("master", "admit", name="Guest")
    if worlds.kind == "duellist":
        # At the table he learns the decks and who moves first, so the worlds must agree on those.
        shared("master", "admit", name="Owl")
        shared("master", "bring_grail", bearer="Porter", state="whole")
        for team in ("openers", "closers"):
            shared("master", "reward", team=team, cards=100, reason="Levelled")
            shared("master", "penalise", team=team, cards=29, reason="Levelled")
    if worlds.kind == "chief":
        # From the opening on he is told how the Grail came, though not with whom.
        shared("master", "bring_grail", bearer="Porter", state="whole")
    for verb in ("open_rite", "start_round", "pause_round"):
        shared("master", verb)


STORY = {EVE: _eve, MIDWEEK: _midweek, FINAL: _final, RITE_OPEN: _rite}
"""What happens in both worlds."""
