"""Is the duel fair, and does it end? `python -m tests.benchmarks.duel`"""

import time
from random import Random
from statistics import mean

from engine.model.rite.hidden_rules import draw_rules, playable_rules
from engine.model.rite.round import Round, deal
from engine.rules.rite import bot

GUESS_TURNS = 9
MISTAKES = 0.08


def person(guess_turns=GUESS_TURNS, mistakes=MISTAKES):
    """A model of a player, not a measurement of one.

    He guesses the rule after a number of his turns that is drawn evenly from none to twice
    `guess_turns`. Until then he tries one card at random. From then on he lays the longest run that
    he finds card by card, but each card is, with the chance `mistakes`, one that the rule refuses.
    """

    def sit_down(longest, rng):
        guessing = rng.uniform(0, 2 * guess_turns)

        def turn(duel):
            nonlocal guessing
            guessing -= 1
            hand, run, top = list(duel.hands[duel.turn]), [], duel.top
            rng.shuffle(hand)
            while guessing < 0 and len(run) < longest:
                right = rng.random() >= mistakes
                top = next((it for it in hand if duel.rule.accepts(it, top) == right), None)
                if top is None:
                    break
                hand.remove(top)
                run.append(top)
            return run or hand[:1]

        return turn

    return sit_down


def machine(choose):
    return lambda longest, rng: (
        lambda duel: choose(duel.hands[duel.turn], duel.top, duel.evidence, rng, longest)
    )


PERSON, BOT = person(), machine(bot.choose)
AT_RANDOM = machine(lambda hand, _top, _tries, rng, _longest: [rng.choice(hand)])


def play(rule, cards, players, longest, rng):
    """A whole round. The Openers move first."""
    duel = Round.dealt(deal(cards, rng), rule, "openers")
    turns = {seat: sit_down(longest, rng) for seat, sit_down in players.items()}
    while not duel.ending:
        duel = duel.after(duel.judge(*turns[duel.turn](duel)))
    return duel


def measure(rites, longest, openers, closers, behind=0, composed=False, deck=40):
    """The Openers' share of Rites, and each round's turns. They hold `behind` cards more."""
    rng = Random(f"{longest}/{behind}")
    cards = {"openers": deck + behind, "closers": deck}
    players = {"openers": openers, "closers": closers}

    def rules():
        return rng.sample(COMPOSED, 3) if composed else draw_rules(rng)

    played = [[play(rule, cards, players, longest, rng) for rule in rules()] for _ in range(rites)]
    share = mean(sum(duel.winner == "openers" for duel in rite) >= 2 for rite in played)
    return share, [len(duel.tries) for rite in played for duel in rite]


QUICK, SLOW, COMPOSED = person(GUESS_TURNS / 2), person(GUESS_TURNS * 2), list(playable_rules())

ROWS = [
    ("Equal decks", 5000, 3, PERSON, PERSON, {}),
    ("6 cards behind", 2000, 3, PERSON, PERSON, {"behind": 6}),
    ("12 cards behind", 1000, 3, PERSON, PERSON, {"behind": 12}),
    ("6 behind, but twice as quick to guess", 1000, 3, QUICK, PERSON, {"behind": 6}),
    ("6 behind, both twice as quick", 500, 3, QUICK, QUICK, {"behind": 6}),
    ("6 behind, both twice as slow", 500, 3, SLOW, SLOW, {"behind": 6}),
    ("Equal decks", 500, 1, PERSON, PERSON, {}),
    ("6 cards behind", 500, 1, PERSON, PERSON, {"behind": 6}),
    ("Against the bot", 200, 3, PERSON, BOT, {}),
    ("Against the bot", 200, 1, PERSON, BOT, {}),
    ("Two bots, 6 cards behind", 200, 3, BOT, BOT, {"behind": 6}),
    ("At random against the bot, any composed rules", 100, 3, AT_RANDOM, BOT, {"composed": True}),
]


def show(title, rites, longest, openers, closers, how):
    share, turns = measure(rites, longest, openers, closers, **how)
    print(f"| {title} | {longest} | {rites} | {share:.1%} | {mean(turns):.0f} |", flush=True)


def main():
    print("| First mover | Longest run | Rites | Won | Turns a round |\n|---|---|---|---|---|")
    for row in ROWS:
        show(*row)
    started = time.process_time()
    _share, turns = measure(30, 3, BOT, BOT)
    each = (time.process_time() - started) / sum(turns)
    print(f"\n{len(COMPOSED)} playable rules; {each * 1000:.2f} ms for one turn of the bot")


if __name__ == "__main__":
    main()
