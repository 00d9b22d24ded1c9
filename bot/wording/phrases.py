"""Pieces of sentences."""

import re
from datetime import datetime
from math import ceil

from rules.clocks import DAY, HOUR, MINUTE, TimeControl
from rules.game import Game, Side
from rules.paths import in_board_order
from rules.variants import Variant
from storage.records import GameRecord
from storage.values import Person

LONGEST_NAME = 64
DISCS = {Side.WHITE: "⚪", Side.BLACK: "⚫"}
# After one of these, numbers such as 10-15 are a quantity and no move.
UNITS = re.compile(
    r"(s|sec|second|m|min|minute|h|hr|hour|d|day|week|month|year|yr|am|pm|o.?clock|time|game|move|point"
    r"|piece|seed|player|people|percent|naira|dollar|euro|pound|k|km|mile|kg|mb|gb|more|of)s?\b"
)


def clipped(text: str, most: int = LONGEST_NAME) -> str:
    """On one line, so that a name cannot pass itself off as a line of ours."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def computer_name(level: int) -> str:
    return f"Level {level} computer"


def name(person: Person) -> str:
    return clipped(person.name)


def player(record: GameRecord, side: Side) -> str:
    return name(record.person(side)) + side_tag(record, side) * are_namesakes(record)


def are_namesakes(record: GameRecord) -> bool:
    return len({name(seat.player.person).casefold() for seat in record.seats.values()}) < len(record.seats)


def side_tag(record: GameRecord, side: Side) -> str:
    side_name = record.game.variant.sides[side]
    return "" if record.person(side).name == side_name else f" ({side_name})"


def opening(variant: Variant, plies: int) -> list[str]:
    """Legal first moves, for an example."""
    game, moves = Game(variant, variant.start), []
    for _ in range(plies):
        game = game.move(in_board_order(variant.board, game.moves())[0])
        moves.append(game.last[-1].text)
    return moves


def counted(number: int, unit: str) -> str:
    return f"{number} {unit}{'s' * (number != 1)}"


def duration(seconds: float) -> str:
    """In the largest unit that fits, with the next one where it matters."""
    left = max(0, ceil(seconds - 0.5))
    for size, unit, lesser, lesser_unit in (
        (DAY, "day", HOUR, "hour"),
        (HOUR, "hour", MINUTE, "minute"),
        (MINUTE, "minute", 1, "second"),
    ):
        if left >= size:
            whole, rest = divmod(round(left / lesser), size // lesser)
            return counted(whole, unit) + (f" {counted(rest, lesser_unit)}" if rest and whole < 10 else "")
    return counted(left, "second")


def date(moment: datetime) -> str:
    return f"{moment.day} {moment:%B}"


def stopwatch(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), MINUTE))


def time_control(control: TimeControl) -> str:
    if control.bank:
        return f"{duration(control.bank)} each" + f", plus {duration(control.increment)} a move" * bool(
            control.increment
        )
    return (
        f"{duration(control.per_turn)} a {'turn' if control.is_quick else 'move'}"
        if control.per_turn
        else "no clock"
    )


def either(options: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(options[:-1]), *options[-1:])))
