"""A pair edits its notebook on two phones, through drops, lost replies, reloads and no Wi-Fi."""

from collections import Counter
from random import Random

from playwright.sync_api import expect

from engine.model.notebook import BELIEF_TITLES, NOTEBOOKS
from tests.support.wifi import DROP, LOSE_REPLY, PASS, Wifi

MARKED_BY = {"Fox": ("Raven", "Heron"), "Owl": ("Badger", "Otter")}
"""Each has people of his own to mark, since between two phones the order is the network's."""
NOTED = ("Lynx", "Moth", "Wren", "Elk", "Finch", "Carp")
"""Both write about these, a few lines to each so that no note outgrows its limit."""
_LINES_A_NOTE = 30


class Phone:
    def __init__(self, served, table, name, seed):
        self.name, self.url = name, served.url
        self.page = served.open(table.token(name))
        self.wifi, lots = Wifi(served, self.page), Random(f"{seed} {name}")
        self.wifi.fate = lambda: lots.choice([PASS, DROP, LOSE_REPLY])
        self.marks = {}
        self.open_list()

    def open_list(self):
        self.page.goto(f"{self.url}/notebook")
        self.page.get_by_role("link", name="Everybody").click()

    def mark(self, rng):
        person = rng.choice(MARKED_BY[self.name])
        # The same button again would take the mark off, or be a double tap.
        belief = rng.choice([it for it in BELIEF_TITLES if it != self.marks.get(person)])
        self.marks[person] = belief
        self.page.keyboard.press("Shift")  # Or two taps this quick would be one double tap.
        self._button(person).click()
        self.expect_marks()

    def expect_marks(self):
        for person in self.marks:
            expect(self._button(person)).to_have_attribute("aria-pressed", "true")

    def write(self, person, line):
        self.page.goto(f"{self.url}/notebook/person?name={person}")
        # Typed at the end in one step, as the partner's line may arrive at any moment.
        self.page.get_by_label("Notes").evaluate(
            """(note, line) => {
                note.value = `${note.value}\\n${line}`.trim();
                note.dispatchEvent(new Event("input", { bubbles: true }));
            }""",
            line,
        )
        # Left with the Wi-Fi cut, or its answer could lead the page away while the test does too.
        fate = self.wifi.fate
        self.wifi.cut()
        self.page.get_by_role("button", name="Write in the notebook").click()
        self.open_list()
        self.wifi.fate = fate

    def _button(self, person):
        title = BELIEF_TITLES[self.marks[person]]
        return self.page.get_by_role("button", name=f"{person}: {title}", exact=True)


def edit_together(served, table, seed, steps):
    """Play, and check that every edit was applied once. Gives a count of what happened."""
    rng, happened = Random(seed), Counter()
    phones = [Phone(served, table, name, seed) for name in MARKED_BY]
    lines = {person: [] for person in NOTED}
    for step in range(steps):
        phone = rng.choice(phones)
        move = rng.choice(["mark", "mark", "mark with no Wi-Fi", "note", "note", "reload"])
        happened[move] += 1
        if move == "note":
            person = NOTED[happened[move] // _LINES_A_NOTE]
            lines[person].append(f"{phone.name} {step}.")
            phone.write(person, lines[person][-1])
        elif move == "reload":
            phone.open_list()
            phone.expect_marks()
        else:
            phone.page.context.set_offline(move != "mark")
            phone.mark(rng)
            phone.page.context.set_offline(False)
        for each in phones:
            each.wifi.retry()
    for phone in phones:
        phone.wifi.mend()
        happened.update(phone.wifi.fates)
        expect(phone.page.locator("#outbox")).to_be_hidden()

    pair = table.state.pair_of(table.viewer("Fox").id)
    book = table.game.look().documents.get(NOTEBOOKS, pair.id)
    marks = {person: belief for phone in phones for person, belief in phone.marks.items()}
    stored = {it.name: it.belief for it in book.entries if it.name in marks}
    assert stored == marks, (stored, marks)
    notes = {it.name: sorted(it.note.splitlines()) for it in book.entries if it.note}
    assert notes == {who: sorted(it) for who, it in lines.items() if it}, (notes, lines)
    # Every command that is applied adds one, so a mark that was doubled shows here.
    assert book.revision == steps - happened["reload"], (book.revision, happened)
    return happened
