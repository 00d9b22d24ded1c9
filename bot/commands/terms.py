"""Reading the words of /play, in any order and case."""

import re
from dataclasses import dataclass
from typing import Any

from bot.reply import Refusal
from bot.request import Command, Request
from bot.wording import refusals
from rules.clocks import TimeControl, read_time_control
from rules.fen import read_fen
from rules.game import Game, Side
from rules.variants import BY_ANY_NAME, VARIANTS, Variant
from storage.preferences import SpacePreferences
from storage.values import Person

LEVELS = range(1, 9)
USUAL_LEVEL = 3

_PIECE = r"[wb]?k?[a-j]?\d+(?:-\d+)?"
_FEN = re.compile(
    rf"""(?:\[?\bfen\b[\s:=]*)?["“'`]*\b(?P<fen>[wb]\s*:(?:\s*:?\s*[wbhfp](?![a-z]{{2}}(?!\d))(?:{_PIECE})?
    (?:\s*,\s*{_PIECE})*,?)+\.?)(?=$|[\s"”'`\]])["”'`]*\]?""",
    re.VERBOSE,
)
# What people type as several words, or in other words.
_REWRITES = [
    (re.compile(pattern), word)
    for pattern, word in (
        (r"(?<=\d)\s*[+|]\s*(?=\d)", "+"),
        (r"(?<=\d)\s+(?=(?:secs?|seconds|mins?|minutes?|hours?|days?|[smhd])\b)", ""),
        (r"\bno clock\b", "none"),
        (r"\blevel\s*(?=\d)", ""),
        (r"\b(?:vs?\.?|versus|against|with|as|the|draughts)(?=\s|$)", ""),
        *((rf"\b{name.replace('-', r'[\s_]+')}\b", name) for name in VARIANTS if "-" in name),
    )
]
_COLOURS = {"white": Side.WHITE, "light": Side.WHITE, "black": Side.BLACK, "dark": Side.BLACK}


class UnknownWord(Refusal):
    """Its help is for /play. Another command catches it, and gives its own."""

    def __init__(self, word: str) -> None:
        super().__init__(refusals.unknown_word(word))
        self.word = word


@dataclass(frozen=True)
class Terms:
    game: Game
    control: TimeControl
    side: Side | None = None  # The challenger's; None draws lots.
    opponent: Person | None = None
    level: int | None = None  # The computer's, if it is the opponent.
    casual: bool = False


def new_game(variant: Variant, fen: str | None) -> Game:
    return Game(variant, variant.start if fen is None else read_fen(variant, fen))


def read_terms(request: Request, command: Command, usual: SpacePreferences) -> Terms:
    asked = _sort_words(request, command)
    variant = asked.get("variant", VARIANTS[usual.variant])
    game = new_game(variant, asked.get("position"))
    if game.judged().outcome:
        raise Refusal(refusals.ALREADY_DECIDED)
    level = asked.get("level", USUAL_LEVEL if "computer" in asked else None)
    if level is not None and ("opponent" in asked or level not in LEVELS):
        raise Refusal(
            refusals.named_twice("opponent") if "opponent" in asked else refusals.unknown_level(level)
        )
    usual_clock = usual.clock if usual.clock != "usual" else request.default_clock or variant.default_clock
    control = asked.get("clock") or read_time_control("none" if level else usual_clock)
    side = {"first": game.to_move, "second": game.to_move.other, **_COLOURS}.get(asked.get("side", ""))
    opponent = None if level else asked.get("opponent") or request.replied_to
    return Terms(game, control, side, opponent, level, asked.get("rating", False))


def split_fen(words: str) -> tuple[str | None, str]:
    """The FEN among the words, however it was pasted, and the rest."""
    text = words.lower()
    found = _FEN.search(text)
    return (found["fen"], f"{text[: found.start()]} {text[found.end() :]}") if found else (None, text)


def _sort_words(request: Request, command: Command) -> dict[str, Any]:
    fen, text = split_fen(command.words)
    for pattern, rewritten in _REWRITES:
        text = pattern.sub(rewritten, text)
    found: list[tuple[str, object]] = [("opponent", person) for person in command.mentioned]
    found += [("position", fen)] * bool(fen)
    words = [word.strip(",") for word in text.split()]
    for word in filter(None, words):
        if word in BY_ANY_NAME:
            found.append(("variant", BY_ANY_NAME[word]))
        elif word in ("first", "second", *_COLOURS):
            found.append(("side", word))
        elif word in ("casual", "unrated", "rated"):
            found.append(("rating", word != "rated"))
        elif word == "computer":
            found.append(("computer", True))
        elif ":" in word:
            found.append(("position", word))
        elif re.fullmatch(r"@\w{1,32}", word):
            found.append(("opponent", Person(request.person.platform, "", word, word[1:])))
        elif re.fullmatch(r"[0-9]{1,3}", word) and ("computer" in words or "level" in command.words.lower()):
            found.append(("level", int(word)))
        elif word == "none" or word[0].isdigit():
            found.append(("clock", read_time_control(word)))
        else:
            raise UnknownWord(word)
    asked: dict[str, Any] = {}
    for kind, value in found:
        if asked.setdefault(kind, value) != value:
            raise Refusal(refusals.named_twice(kind))
    return asked
