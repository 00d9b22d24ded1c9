"""One file for each family of commands. Importing a family declares it."""

from importlib import import_module
from itertools import chain

from bot.commands.registry import COMMANDS, TOPICS

_FAMILIES = list(chain(*TOPICS.values()))
for _family in _FAMILIES:
    import_module(f"{__name__}.{_family}")
# One family may import another, which must not change the menu.
for _spec in sorted(COMMANDS.values(), key=lambda spec: _FAMILIES.index(spec.family)):
    COMMANDS[_spec.name] = COMMANDS.pop(_spec.name)

__all__ = ["COMMANDS"]
