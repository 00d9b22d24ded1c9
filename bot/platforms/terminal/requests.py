"""Typed lines as requests."""

import re
import secrets
from pathlib import Path

from bot.commands import COMMANDS
from bot.commands.scores import ScoreOption
from bot.offers import ACCEPT, DECLINE, HUFF
from bot.platforms.terminal import files, wording
from bot.platforms.terminal.scrollback import Scrollback
from bot.reply import Refusal
from bot.request import Command, Press, Reaction, Request, Typed
from storage.values import Chat, Person

PLATFORM = "terminal"
_SPEAKER = re.compile(r"(?![/#])(.{1,64}?):\s+(.*)")
_SQUARE = re.compile(r"[\d.\s]*[a-j]?\d*", re.IGNORECASE)


def person(name: str) -> Person:
    # A colon would split a chat's key.
    return Person(PLATFORM, name.casefold().replace(":", ";"), name)


PLAYER = person("Player")  # Whoever is at the keyboard, when no game says whose turn it is.


def from_line(line: str, speaker: Person, chat: Chat, now: float, shown: Scrollback, folder: Path) -> Request:
    """Raises `Refusal` for a button that is not there."""
    about, is_owner = shown.board, True  # Whoever speaks under no name runs the keyboard.
    if (named := _SPEAKER.fullmatch(line)) and not _SQUARE.fullmatch(named[1]):
        speaker, line, about, is_owner = person(named[1].strip()), named[2], None, False
    said: Command | Typed | Press | Reaction = Typed(line)
    if line.startswith("#"):
        if not (found := shown.find_button(line[1:].strip())):
            raise Refusal(wording.no_such_button(line))
        about, said = found[0], Press(found[1].payload)
    elif line in (ACCEPT, DECLINE, HUFF):
        about, said = shown.board if line == HUFF else shown.last_offer, Reaction(line)
    elif line.startswith("/"):
        said = _command(line, folder)
        if about and _works_on_score(said):
            about = shown.last_position or about
    event_id = secrets.token_hex(8)
    return Request(
        event_id, speaker, chat, now, said, about, default_clock="none", personal=True, admin=is_owner
    )


def _command(line: str, folder: Path) -> Command:
    name, *words = line[1:].split() or [""]
    spec = COMMANDS.get(name.lower())
    if spec and spec.takes_file:
        file, rest = files.named_in(line.partition(name)[2].strip(), folder)
        return Command(name, rest, file=file)
    mentions = [word for word in words if word.startswith("@") and not word[1:].isdigit() and word[1:]]
    rest = " ".join(word for word in words if word not in mentions)
    return Command(name, rest, tuple(person(mention[1:]) for mention in mentions))


def _works_on_score(command: Command) -> bool:
    spec = COMMANDS.get(command.name.lower())
    return bool(spec and any(isinstance(option, ScoreOption) for option in spec.options))
