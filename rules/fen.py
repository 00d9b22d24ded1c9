"""Positions as text."""

import re
from functools import lru_cache

from rules.errors import Fault, RulesError
from rules.geometry import Board, Squares
from rules.position import Position
from rules.variants import Variant

_PIECES = r"(?::([wb])([^:]*))"
# The H and F fields are move counters that Lidraughts adds.
_FEN = re.compile(rf"([wb]){_PIECES}{_PIECES}(?::p(\d\d?),(\d\d?))?(?::[hf]\d+)*")
_LONGEST_FEN = 1000


def colours(position: Position) -> tuple[Squares, Squares]:
    """White's pieces and Black's."""
    return (position.own, position.enemy) if position.white_to_move else (position.enemy, position.own)


def hands(position: Position) -> tuple[int, int]:
    own, enemy = position.own_hand, position.enemy_hand
    return (own, enemy) if position.white_to_move else (enemy, own)


def write_fen(board: Board, position: Position) -> str:
    white, black = (_list(board, pieces, position.kings) for pieces in colours(position))
    held = ":P{},{}".format(*hands(position)) if position.own_hand or position.enemy_hand else ""
    return f"{'W' if position.white_to_move else 'B'}:W{white}:B{black}{held}"


def read_fen(variant: Variant, text: str) -> Position:
    found = _fields(text) if len(text) <= _LONGEST_FEN else None
    if not found or found[2] == found[4]:
        raise RulesError(Fault.FEN_SHAPE, text)
    white, black, kings = _placed(variant.board, found)
    names = variant.board.names
    if uncrowned := (white & variant.traits.top_row | black & variant.traits.bottom_row) & ~kings:
        raise RulesError(Fault.FEN_UNCROWNED, man=variant.man, square=names[uncrowned & -uncrowned])
    if not white | black:
        raise RulesError(Fault.FEN_EMPTY)
    white_hand, black_hand = int(found[6] or 0), int(found[7] or 0)
    if (white_hand or black_hand) and not variant.traits.reentry:
        raise RulesError(Fault.FEN_HAND, variant=variant.name)
    if (white | black).bit_count() + white_hand + black_hand > len(names):
        raise RulesError(Fault.FEN_HAND_TOO_FULL)
    if found[1] == "w":
        return Position(white, black, kings, True, own_hand=white_hand, enemy_hand=black_hand)
    return Position(black, white, kings, False, own_hand=black_hand, enemy_hand=white_hand)


def write_position(board: Board, position: Position) -> str:
    """The FEN and all that a FEN leaves out. Equal texts are the same position for a repetition."""
    extras = {
        "liable": _list(board, position.liable),
        "forced": int(position.forced),
        "runners": _list(board, position.runners),
        "own_run": position.own_run,
        "enemy_run": position.enemy_run,
    }
    return write_fen(board, position) + "".join(f" {key}={value}" for key, value in extras.items() if value)


def read_position(variant: Variant, text: str) -> Position:
    fen, *rest = text.split()
    extras = dict(extra.split("=") for extra in rest)
    liable, runners = (
        _read_list(variant.board, "", extras[key])[0] if key in extras else 0 for key in ("liable", "runners")
    )
    return read_fen(variant, fen)._replace(
        liable=liable,
        forced="forced" in extras,
        runners=runners,
        own_run=int(extras.get("own_run", 0)),
        enemy_run=int(extras.get("enemy_run", 0)),
    )


# A record with no variant has its FEN read under each, one after another.
@lru_cache(1)
def _fields(text: str) -> re.Match[str] | None:
    """Without the tag, quotes and spaces. A space between two squares is a comma: `1 2` is not 12."""
    text = re.sub(r"(?<=\d)\s+(?=\w)", ",", re.sub("[–—−]", "-", text.lower()))
    return _FEN.fullmatch(re.sub(r"[\s\"'“”`\]\ufeff]", "", text).removeprefix("[fen").rstrip(".:"))


@lru_cache(8)
def _placed(board: Board, found: re.Match[str]) -> tuple[Squares, Squares, Squares]:
    """White's pieces, Black's, and the kings."""
    first, first_kings = _read_list(board, found[2], found[3])
    second, second_kings = _read_list(board, found[4], found[5], taken=first)
    white, black = (first, second) if found[2] == "w" else (second, first)
    return white, black, first_kings | second_kings


def _list(board: Board, squares: Squares, kings: Squares = 0) -> str:
    if not squares:
        return ""
    return ",".join(
        [f"K{name}" if square & kings else name for square, name in board.names.items() if square & squares]
    )


def _read_list(board: Board, side: str, listed: str, taken: Squares = 0) -> tuple[Squares, Squares]:
    """The pieces, and the kings among them."""
    if side and f",{side}" in listed:
        # Some programs repeat the side before each piece, but b2 is a square unless the list is of numbers.
        listed = re.sub(rf",{side}" if re.match(r"k?\d", listed) else rf",{side}(?=[a-k])", ",", listed)
    named, occupied, kings = board.named, taken, 0
    for item in filter(None, listed.split(",")):
        name = item.removeprefix("k")
        for one in _spanned(name) if "-" in name else (name,):
            if not (square := named.get(one)):
                is_number = one.isdecimal() and one.isascii() and not board.every_square
                raise RulesError(Fault.FEN_OFF_BOARD if is_number else Fault.FEN_NOT_A_SQUARE, one or item)
            if square & occupied:
                raise RulesError(Fault.FEN_SQUARE_TWICE, square=board.names[square])
            occupied |= square
            if item != name:
                kings |= square
    return occupied ^ taken, kings


def _spanned(name: str) -> list[str]:
    span = re.fullmatch(r"(\d\d?)-k?(\d\d?)", name)
    return (span and [str(number) for number in range(int(span[1]), int(span[2]) + 1)]) or [name]
