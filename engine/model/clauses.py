"""The clauses as players read them, under the numbers of the original rules."""

from typing import Literal

from geo.base.language import N_

# fmt: off
Clause = Literal[
    "0.1", "0.2", "0.3", "0.4", "1",
    "2", "2.1", "2.2", "2.3", "3", "3.1", "3.2", "3.3",
    "4", "4.1", "4.2", "4.3", "4.4", "4.5", "4.6", "4.7",
    "5.1", "5.2", "5.3", "5.4", "5.5", "5.6", "5.7",
]
# fmt: on

CLAUSES: dict[Clause, str] = {
    "0.1": N_(
        "If you have found out about the Game, you can join it on any day: just tell the masters. "
        "What else there is to know, you find out for yourself. Only death takes you out again."
    ),
    "0.2": N_("Keep the Game a secret."),
    "0.3": N_(
        "Break a rule, even one that you were never told, and you may pay with your life or with "
        "your team's victory."
    ),
    "0.4": N_(
        "If you do something without the masters' knowledge and it clashes with the secret rules, "
        "they may cancel it afterwards."
    ),
    "1": N_(
        "The Law of Coincidences: nothing happens by accident. Learn things however you like, so "
        "long as you break no rule. The masters never hint, and they cancel what you did only "
        "when they heard of it too late to respond, or when it puts the Game in danger."
    ),
    "2": N_(
        "You play in a pair of a caster and a calculator. A pair may hold two of the same craft, "
        "who then count as one. There are no lone players: a loner is a double in whichever pair "
        "he works with."
    ),
    "2.1": N_(
        "A caster hunts for ingredients and for the True Numbers of the Place, which come from a "
        "ritual with his own artifact or from a coincidence. The ingredients he starts with are "
        "personal, and serve either team. Any found later is forever either opening or closing. "
        "Only casters know what artifacts and ingredients do."
    ),
    "2.2": N_(
        "A calculator works out where the Place really is, and for that he must discover every "
        "player. Only calculators know the formula."
    ),
    "2.3": N_(
        "A caster may do a calculator's work and the other way round, but neither gives away the "
        "secrets of his craft. Pairs may join forces if they dare."
    ),
    "3": N_("Tell the masters where your home is before the Game starts, and each time you move."),
    "3.1": N_(
        "Your home is the place where your things are, where you keep at least one game item, "
        "and where you sleep at least now and then."
    ),
    "3.2": N_("Other players have no right to be told where it is."),
    "3.3": N_(
        "Every move shifts the Place, up to the start of the Final Game. After that nothing "
        "shifts it, not even a death."
    ),
    "4": N_(
        "What follows is tradition that has hardened into law. Go against it and the Final Game "
        "is sure to go badly for you; your team may even be put out."
    ),
    "4.1": N_(
        "The Game runs for a set number of days, by tradition seven, and closes with the Final "
        "Game, by tradition two. The Rite falls on the last night and has to be over before the "
        "Game is. Until the Final Game there is no killing, and no asking, telling or divining "
        "who is on which team."
    ),
    "4.2": N_(
        "During the Final Game there is exactly one way to kill you. You know what it is, and it "
        "does not work while you are at home."
    ),
    "4.3": N_(
        "The Final Game is a disguise: players stage it for non-players so that the Grail reaches "
        "the Rite, and a non-player has to carry it there. A whole Grail gives the Openers the "
        "first move in every round; a broken one gives it to the Closers."
    ),
    "4.4": N_(
        "One of the players is the chief master of the Final Game. He may shape it to suit his "
        "team, but he may not aid its players outright or let them know more than the others."
    ),
    "4.5": N_(
        "Whichever team they are on, the Final Game's masters keep the chances even and compete "
        "only within the game. While it is being prepared, the Great Game's masters may intervene "
        "and punish."
    ),
    "4.6": N_(
        "The chief settles every dispute of the Final Game. The Great Game's masters rule only on "
        "what its events mean for the Great Game."
    ),
    "4.7": N_("The chief's opponents may sway the Final Game from within, but never wreck it."),
    "5.1": N_(
        "The Rite takes place at the Place, and the Place depends on how many play and where they "
        "live. If no one has worked it out there is no Rite, and anyone who does not know it by "
        "the opening stays outside."
    ),
    "5.2": N_(
        "Openers and Closers duel with magic cards, a deck to each team, for three rounds. Every "
        "round starts with the cards that the team had when the Rite opened, and the team picks "
        "the ingredients to spend on it. Each round has rules of its own that nobody is told, "
        "except this: get rid of your cards first, or hold fewer in a deadlock, and you win."
    ),
    "5.3": N_(
        "Take at least two rounds and the Rite is yours. The Wand is then charged with a spell of "
        "opening or of closing, and with it you change the True Numbers of the Place as you wish."
    ),
    "5.4": N_("An ingredient cancels from one to three cards for a single round, and is burnt."),
    "5.5": N_(
        "Your team sheds a card when you name an opponent to the masters, pull off something "
        "especially fine, or become a master of the Final Game. It gains one when you name a "
        "team-mate or a non-player instead, break a rule, or put the Game in danger."
    ),
    "5.6": N_(
        "Each deck begins with 40 cards. More than 12 on top of that, and it overflows: the team "
        "is out. The other team must still win a real Rite, against the masters' representative, "
        "who gets as many cards and knows the rules no better. What the masters want is a secret; "
        "should they win, they tell all players what comes of it."
    ),
    "5.7": N_("While the Rite lasts, the masters may make anything happen."),
}

OPEN = tuple(clause for clause in CLAUSES if clause[0] in "01")
"""Read by every newcomer."""

FOR_INITIATES = tuple(clause for clause in CLAUSES if clause[0] in "23")

MASTERS_OWN = tuple(clause for clause in CLAUSES if clause[0] in "45")
"""Read by the initiated, as far as masters release them."""
