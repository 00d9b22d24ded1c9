"""A command's words, `/play english 5+3`, to and from its slash form, `/play variant:English clock:5+3`."""

import re

from bot.commands import COMMANDS
from bot.commands.registry import Option


def as_slash_command(example: str) -> str:
    """The example with its options named. Anything that is no such example is left as it is."""
    name, _, words = example.partition(" ")
    if not (spec := name.startswith("/") and COMMANDS.get(name[1:])):
        return example
    options = [option for option in spec.options if not (option.person or option.file)]
    given: dict[str, str] = {}
    chosen = set()
    for option in options:
        if found := _pattern(option).search(words):
            labels = {value: label for label, value in option.choices}
            given[option.name] = labels.get(found[1], found[1])
            chosen |= labels.keys() & {found[1]}
            words = f"{words[: found.start()]}{words[found.end() :]}".strip()
    if words:
        free = [option for option in options if not option.choices and option.name not in given]
        if not free or words in (option.name for option in options):
            return example
        given[max(free, key=lambda option: _fitness(option, words, chosen)).name] = words
    return " ".join([name, *(f"{one.name}:{given[one.name]}" for one in options if one.name in given)])


def as_words(name: str, pasted: str) -> str:
    """A slash command that was pasted into a message arrives as text, with the names of its options."""
    for option in COMMANDS[name].options if name in COMMANDS else ():
        named = rf"(?<!\S){option.name}:\s*"
        for label, value in sorted(option.choices, key=lambda choice: -len(choice[0])):
            pasted = re.sub(rf"{named}{re.escape(label)}(?!\S)", option.prefix + value, pasted)
        pasted = re.sub(named, option.prefix, pasted)
    return pasted


def _pattern(option: Option) -> re.Pattern[str]:
    """What marks words as this option's: one of its choices, or a number or a name after its prefix."""
    choices = "|".join(re.escape(value) for _, value in option.choices)
    value = choices or (r"\d+|(?<= )[A-Z].*" if option.prefix else "(?!)")
    return re.compile(rf"(?<!\S){re.escape(option.prefix)}({value})(?:\s+|$)")


def _fitness(option: Option, words: str, chosen: set[str]) -> tuple[bool, bool]:
    """A position is known by its colons. An option that serves one action names it in its help."""
    serves_choice = not option.prefix and not chosen.isdisjoint(re.findall(r"\w+", option.help))
    return (option.name == "fen") == (":" in words), serves_choice
