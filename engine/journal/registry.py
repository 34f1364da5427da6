"""Every action, by its verb. A new one is found here without being listed."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pkgutil import walk_packages

from engine import rules
from engine.actions.base import Action, Tick


def by_verb(actions: Iterable[type[Action]]) -> dict[str, type[Action]]:
    """Those that have a verb. One without is tagged with its class's name, which has capitals."""
    found: dict[str, type[Action]] = {}
    for action in (each for each in actions if each.verb().islower()):
        first = found.setdefault(action.verb(), action)
        if first is not action:
            both = " and ".join(f"{it.__module__}.{it.__name__}" for it in (first, action))
            raise TypeError(f"Two actions have the verb {action.verb()!r}: {both}.")
    return found


def _descendants(base: type[Action]) -> Iterator[type[Action]]:
    for child in base.__subclasses__():
        yield child
        yield from _descendants(child)


for _module in walk_packages(rules.__path__, f"{rules.__name__}."):
    import_module(_module.name)

ACTIONS = by_verb(_descendants(Action))
TICKS = tuple(action for action in ACTIONS.values() if issubclass(action, Tick))
COMMANDS = {verb: action for verb, action in ACTIONS.items() if not issubclass(action, Tick)}
