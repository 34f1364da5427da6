"""A pair edits its notebook on two phones, through drops, lost replies, reloads and no Wi-Fi."""

from collections import Counter
from random import Random
from threading import Lock
from typing import NamedTuple

from playwright.sync_api import expect

from engine.model.notebook import BELIEF_TITLES, NOTEBOOKS
from tests.support.wifi import DROP, LOSE_REPLY, PASS, Wifi

PEOPLE = ("Lynx", "Moth")
"""Both phones mark, write about and erase the same few, so that their edits clash."""
MOVES = ("mark", "mark", "mark with no Wi-Fi", "note", "note", "erase", "go back", "reload")

_TAP = """(button) => new Promise((queued) => {
    document.addEventListener("outbox:queued", ({ detail }) => queued(detail.item), { once: true });
    button.click();
})"""
# Typed at the end in one step, as the partner's line may arrive at any moment.
_TYPE = """(note, line) => {
    note.value = `${note.value}\\n${line}`.trim();
    note.dispatchEvent(new Event("input", { bubbles: true }));
}"""


class Edit(NamedTuple):
    id: str
    writes: set
    seen: set
    """All that the notebook held while its page was open, and its phone's own waiting edits."""


class Witness:
    """Notes what the notebook holds after each command, as pairs of a person and a mark or line."""

    def __init__(self, table):
        self._table, self._lock = table, Lock()
        self.held, self.applied = [self._holds()], []
        self._submit, table.game.submit = table.game.submit, self._watch

    def _book(self):
        pair = self._table.state.pair_of(self._table.viewer("Fox").id)
        return self._table.game.look().documents.get(NOTEBOOKS, pair.id)

    def _holds(self):
        entries = self._book().entries
        held = [(it.name, x) for it in entries for x in (it.belief, *it.note.splitlines()) if x]
        return Counter(held)

    def _watch(self, sender, command, **options):
        with self._lock:
            revision = self._book().revision
            done = self._submit(sender, command, **options)
            if self._book().revision != revision:
                self.held.append(self._holds())
                self.applied.append(command["id"])
            return done

    def held_since(self, count):
        with self._lock:
            return set().union(*self.held[count:])


class Phone:
    def __init__(self, served, table, name, seed, witness):
        self.name, self.url, self.witness = name, served.url, witness
        self.page = served.open(table.token(name))
        self.wifi, lots = Wifi(served, self.page), Random(f"{seed} {name}")
        self._luck = lambda: lots.choice([PASS, DROP, LOSE_REPLY])
        self.edits = []

    def move(self, move, person, line, rng):
        # Cut before the page loads, or an answer could lead it away while the test does too.
        self.wifi.cut()
        count = len(self.witness.applied)
        waiting = [it.writes for it in self.edits if it.id not in self.witness.applied[:count]]
        writes = set()
        if move == "go back":
            item = self._tap("/working", "Go back to it")
        elif move == "erase":
            item = self._tap(f"/person?name={person}", "Erase the entry")
        elif move == "note":
            item = self._tap(f"/person?name={person}", "Write in the notebook", line)
            writes = {(person, line)}
        else:
            item = self._mark(person, rng, offline=move != "mark")
            writes = {(person, item["fields"]["belief"])} - {(person, "unmarked")}
        self.edits.append(Edit(item["id"], writes, self.witness.held_since(count).union(*waiting)))
        self.page.goto(f"{self.url}/notebook")
        if rng.random() < 0.5:
            self.wifi.fate = self._luck

    def refused(self):
        return self.page.locator("#outbox li").evaluate_all("all => all.map(it => it.dataset.item)")

    def _tap(self, path, title, line=None):
        self.page.goto(f"{self.url}/notebook{path}")
        if line:
            self.page.get_by_label("Notes").evaluate(_TYPE, line)
        return self.page.locator("main").get_by_role("button", name=title).evaluate(_TAP)

    def _mark(self, person, rng, offline):
        self.page.goto(f"{self.url}/notebook")
        self.page.context.set_offline(offline)
        self.page.locator("#search").fill(person)
        title = rng.choice(list(BELIEF_TITLES.values()))
        item = self.page.get_by_role("button", name=f"{person}: {title}").evaluate(_TAP)
        self.page.context.set_offline(False)
        return item


def edit_together(served, table, seed, steps):
    """Play, and check that nothing was doubled, or lost unseen. Gives a count of what happened."""
    table.do("Fox", "note_person", name=PEOPLE[0], belief="doubtful")
    table.do("Fox", "save_hypothesis", name="At first")
    rng, happened, witness = Random(seed), Counter(), Witness(table)
    phones = [Phone(served, table, name, seed, witness) for name in ("Fox", "Owl")]
    moves = []
    for step in range(steps):
        moves = moves or rng.sample(MOVES, len(MOVES))
        phone, move = rng.choice(phones), moves.pop()
        happened[move] += 1
        if move == "reload":
            phone.page.reload()
        else:
            phone.move(move, rng.choice(PEOPLE), f"{phone.name} {step}.", rng)
        for each in phones:
            each.wifi.retry()
    for phone in phones:
        phone.wifi.mend()
        happened.update(phone.wifi.fates)
        # Each edit was applied once, or else its sender is shown that it was not.
        lost = [it.id for it in phone.edits if it.id not in witness.applied]
        expect(phone.page.locator("#outbox li")).to_have_count(len(lost))
        assert phone.refused() == lost
        happened["refused, and told"] += len(lost)
    assert len(witness.applied) == len(set(witness.applied))

    edits = {it.id: it for phone in phones for it in phone.edits}
    for key, before, after in zip(witness.applied, witness.held, witness.held[1:], strict=False):
        edit = edits[key]
        assert edit.writes <= after.keys(), (edit, after)
        assert before.keys() - after.keys() <= edit.seen, (edit, before, after)
        assert max(after.values(), default=1) == 1, after
    return happened
