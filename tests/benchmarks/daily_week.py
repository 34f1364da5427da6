"""Whole daily weeks, played by commands: `python -m tests.benchmarks.daily_week [WEEKS] [ROW...]`

A row is a camp and a skill, such as `demo:0.9`. Players decide by their own views, and the master
by the advice. Only a watcher's one noisy sight of each person comes from the truth.
"""

import json
import sys
from math import exp
from random import Random
from statistics import NormalDist, mean
from time import process_time

from engine.advice.race import advise
from engine.model.notebook import CHANCES, UNMARKED
from engine.model.place import has_found, place
from engine.model.teams import TEAMS
from engine.views.master.race import race_of, race_view
from engine.views.player.workbench import workbench
from tests.support.dormitories import dormitories
from tests.support.table import SET_UP, Table
from tests.support.week import day
from web.demo.week import demo_plan, script

SKILLS = (0.7, 0.8, 0.9)
MARKS = CHANCES | {"unmarked": UNMARKED}
MOVING_DAYS, JOINING_DAY = (2, 3, 5), 3
ASKED = {5: [99], 6: [1, 1, 1], 7: [1, 1, 99]}
"""By day, the questions asked at each look at the notebook. They carry over, and a look is slow."""
LOOKS = ("13:00", "15:00", "17:00")
"""When the master looks at the advice, on the last day."""


def demo_camp():
    table = Table(lines=SET_UP[:1], daily_questions=3).do("master", "set_camp", plan=demo_plan())
    for line in map(json.loads, script()):
        if line["do"] in ("lay_out_rooms", "add_people"):
            del line["at"]
            table.do(line.pop("by"), line.pop("do"), **line)
    return table


CAMPS = {
    "demo": (demo_camp, 12),
    "dormitories": (lambda: dormitories(pairs=False, daily_questions=3), 10),
}
"""Each with its pairs, the one that joins late included."""


class ModelPair:
    def __init__(self, table, name, caster, calculator, is_idle):
        self.table, self.name, self.is_idle = table, name, is_idle
        self.caster, self.calculator = caster, calculator

    def bench(self):
        return workbench(self.table.moment, self.table.viewer(self.calculator).id)

    def left(self):
        return self.table.view(self.caster).questions

    def watch(self, names, players, skill, lots):
        """Mark each person with the mark that is nearest to the chance that he plays."""
        if self.is_idle:
            return
        apart, marks = 2 * NormalDist().inv_cdf(skill), []
        for name in names:
            seen = lots.gauss(apart * (name in players), 1)
            odds = UNMARKED / (1 - UNMARKED) * exp(apart * (seen - apart / 2))
            mark = min(MARKS, key=lambda it: abs(MARKS[it] - odds / (1 + odds)))
            if name not in (self.caster, self.calculator):
                marks.append({"do": "note_person", "name": name, "belief": mark})
        self.table.game.submit(self.table.viewer(self.calculator), *marks)

    def ask(self, questions):
        bench = self.bench()
        suggested = bench.weighing.to_ask(bench.question.answer(quick=True))
        for person in suggested[:questions]:
            self.table.do(self.caster, "perform_ritual", question="plays", about=person.name)

    def count_and_claim(self):
        while True:
            bench = self.bench()
            odds = bench.question.answer(quick=True)
            buildings = bench.weighing.to_count(odds)
            if not (buildings and self.left().building_count):
                break
            name = bench.question.camp.by_id[buildings[0]].name
            self.table.do(self.caster, "perform_ritual", question="building_count", about=name)
        where = {"lat": odds.best.lat, "lon": odds.best.lon}
        self.table.do(self.calculator, "claim_place", where=where)


class Week:
    def __init__(self, camp, skill, seed):
        make, self.size = CAMPS[camp]
        self.table, self.skill, self.lots = make(), skill, Random(f"{camp} {seed}")
        state = self.table.state
        self.houses = {state.names[who]: home for who, home in state.listed.items()}
        self.people = sorted(self.houses)
        self.players = self.lots.sample(self.people, 2 * self.size)
        self.idle = self.lots.sample(range(self.size), (self.size + seed % 4) // 4)
        self.pairs, self.advice_s = [], 0

    def play(self):
        for _pair in range(self.size - 1):
            self.form_pair()
        self.table.do("master", "deal_story", language="en")
        for number in range(1, 8):
            self.table.at(day(number, "09:00"))
            self.live(number)
        for pair in self.pairs:
            pair.count_and_claim()
        came = []
        for hour in LOOKS:
            self.table.at(day(7, hour))
            self.release()
            came.append(self.came())
        return came

    def form_pair(self):
        number = len(self.pairs)
        caster, calculator = self.players[2 * number : 2 * number + 2]
        fields = {"team": TEAMS[number % 2], "caster": caster, "calculator": calculator}
        self.table.do("master", "form_pair", pair=f"Pair {number}", **fields)
        pair = ModelPair(self.table, f"Pair {number}", caster, calculator, number in self.idle)
        self.pairs.append(pair)
        return pair

    def live(self, number):
        """Watchers see everybody on their first day, and joiners again once they play."""
        if number == JOINING_DAY:
            for pair in self.pairs:
                pair.watch(self.players[-2:], self.players, self.skill, self.lots)
            self.form_pair().watch(self.people, self.players, self.skill, self.lots)
        for pair in self.pairs * (number == 1):
            pair.watch(self.people, self.players[:-2], self.skill, self.lots)
        if number in MOVING_DAYS:
            mover = self.lots.choice(self.players[: 2 * len(self.pairs)])
            house = self.houses[self.lots.choice(self.people)]
            home = {"building": house.building, "room": house.room}
            self.table.do(mover, "report_home", home=home)
        for pair in self.pairs:
            self.table.do(pair.caster, "give_sign")
            for questions in ASKED.get(number, ()):
                pair.ask(min(questions, pair.left().people))

    def release(self):
        began, moment = process_time(), self.table.moment
        counts = advise(race_of(moment)).counts if race_view(moment).seeking else 0
        self.advice_s = max(self.advice_s, process_time() - began)
        if counts:
            self.table.do("master", "release_counts", counts=counts)
            self.table.at(self.table.moment.now.replace(minute=30))
            for pair in self.pairs:
                pair.count_and_claim()
        elif counts is None:
            self.table.do("master", "release_questions", questions=6)
            self.table.at(self.table.moment.now.replace(minute=30))
            for pair in self.pairs:
                for _look in range(3):
                    pair.ask(2)
                pair.count_and_claim()

    def came(self):
        """Whether each pair has a right claim."""
        state = self.table.state
        return [has_found(state, pair, place(state)) for pair in state.pairs.values()]


def both_teams(came):
    return any(came[::2]) and any(came[1::2])


def played(camp, skill, seed):
    week = Week(camp, skill, seed)
    came, state = week.play(), week.table.state
    pairs = list(zip(week.pairs, came[-1], strict=True))
    return {
        "both": [both_teams(came[-1])],
        "at_once": [both_teams(came[0])],
        "watchers": [is_in for pair, is_in in pairs if not pair.is_idle],
        "idle": [is_in for pair, is_in in pairs if pair.is_idle],
        "counts": [state.questions_released.building_count],
        "divisor": [state.settings.divisor],
        "advice_s": [week.advice_s],
    }


def row(weeks):
    pooled = {name: [it for week in weeks for it in week[name]] for name in weeks[0]}
    shares = [f"{mean(pooled[it]):.0%}" for it in ("both", "at_once", "watchers", "idle")]
    means = [f"{mean(pooled[it]):.1f}" for it in ("counts", "divisor")]
    return [*shares, *means, f"{max(pooled['advice_s']):.1f} s"]


def main(weeks="40", *rows):
    every = [f"{camp}:{skill}" for camp in CAMPS for skill in SKILLS]
    results = {name: [] for name in rows or every}
    # A camp's skills follow one another, and so share the deal's forecast.
    for seed in range(int(weeks)):
        for name, found in results.items():
            camp, skill = name.split(":")
            found.append(played(camp, float(skill), seed))
            print(name, seed, json.dumps(found[-1]), file=sys.stderr, flush=True)
    print("| Row | Both teams | After one look | Watchers | Idle | Counts | Divisor | Advice |")
    for name, found in results.items():
        print(f"| {name} |", " | ".join(row(found)), "|")
    print(f"{weeks} weeks a row, in {process_time():.0f} s of processor time.")


if __name__ == "__main__":
    main(*sys.argv[1:])
