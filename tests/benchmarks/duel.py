"""Is the duel fair, and does it end? `python -m tests.benchmarks.duel [RITES_A_ROW]`"""

import sys
import time
from random import Random
from statistics import mean

from engine.model.hidden_rules import draw_rules, playable_rules
from engine.model.round import Round, deal
from engine.rules.rite import bot


def at_random(hand, top, tries, rng):
    return rng.choice(hand)


def play(rule, cards, players, first, rng):
    """A whole round."""
    duel = Round.dealt(deal(cards, rng), rule, first)
    while not duel.ending:
        card = players[duel.turn](duel.hands[duel.turn], duel.top, duel.evidence, rng)
        duel = duel.after(duel.judge(card))
    return duel


def row(title, rites, openers, closers, lead=0, first="openers", rules=draw_rules):
    """Print how the Openers fare. The Closers hold 40 cards, and they hold `lead` fewer."""
    rng = Random(title)
    cards = {"openers": 40 - lead, "closers": 40}
    players = {"openers": openers, "closers": closers}
    played = [[play(rule, cards, players, first, rng) for rule in rules(rng)] for _ in range(rites)]
    share = mean(sum(duel.winner == "openers" for duel in rite) >= 2 for rite in played)
    tries = [len(duel.tries) for rite in played for duel in rite]
    print(f"| {title} | {share:.1%} | {mean(tries):.0f} | {max(tries)} |", flush=True)


def main(rites=1000):
    composed = list(playable_rules())
    print("| Row | Rites won | Mean tries a round | Most |\n|---|---|---|---|")
    row("First mover, equal decks", rites, bot.choose, bot.choose)
    for behind in (3, 6, 12):
        row(f"First mover, {behind} cards behind", rites, bot.choose, bot.choose, -behind)
    for ahead in (3, 6, 12):
        row(f"First mover, {ahead} cards ahead", rites, bot.choose, bot.choose, ahead)
    row("First mover, equal decks, both at random", rites, at_random, at_random)
    row("First mover, equal decks, neither errs", rites, bot.best_card, bot.best_card)
    row("First mover never errs, 6 cards behind", rites, bot.best_card, bot.choose, -6)
    against_chance = {"openers": bot.choose, "closers": at_random, "first": "closers"}
    row("Bot moving second against random play", rites, **against_chance)
    row("The same, 6 cards behind", rites, **against_chance, lead=-6)
    row(
        "The same, equal decks, any composed rules",
        rites,
        **against_chance,
        rules=lambda rng: rng.sample(composed, 3),
    )
    rng = Random(0)
    players = {"openers": bot.choose, "closers": bot.choose}
    started = time.process_time()
    rounds = [play(r, dict.fromkeys(players, 40), players, "openers", rng) for r in composed[:100]]
    each = (time.process_time() - started) / sum(len(duel.tries) for duel in rounds)
    print(f"\n{len(composed)} playable rules; {each * 1000:.2f} ms for one try by the bot")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
