"""Playing a record's words under one variant, keeping every reading until later moves settle it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.errors import Fault, RulesError
from rules.game import Action, Game, Side
from rules.generated import contrived_jumps
from rules.geometry import Board, Squares, each
from rules.moves import Move, play, playable_moves
from rules.notation import example_move, moves_spelled, refusal
from rules.paths import write_move
from rules.position import Position
from rules.spelling import Spelling, read_spelling, read_square
from rules.variants import Variant

MOST_READINGS = 64
HUFF = re.compile(r"[hH](\d\d?)[!?]*")
_JUMPS_A_MOVE = 10


@dataclass(slots=True)
class Effort:
    """The work done on a file beyond what real games need, counted in jumps tried."""

    spent: int = 0


class Doubt(NamedTuple):
    ply: int
    moves: tuple[str, ...]


# A reading of the words so far, which links back to the one before: (position, action, earlier, strain).
# Strain counts the words taken as a short form although they spell another move in full.
type Line = tuple[Position, Action | None, Line | None, int]


class Replay(NamedTuple):
    variant: Variant
    line: Line
    plies: int
    turned: bool
    stuck: bool = False  # At the word after these plies.
    refusal: RulesError | None = None  # Left out for an illegal move: explaining one is slow.
    doubt: Doubt | None = None  # One that leaves the last position in doubt.
    rejoined: Sequence[Doubt] = ()  # Those whose readings came to the same position later.


def replay(
    variant: Variant, start: Position, words: Sequence[str], effort: Effort, turned: bool = False
) -> Replay:
    """`turned` reads the squares as seen from the other side of the board."""
    lines: list[Line] = [(start, None, None, 0)]
    rejoined: list[Doubt] = []
    ply, jumps_before = 0, contrived_jumps()
    try:
        for ply, word in enumerate(words):
            following: list[Line] = []
            for line in lines:
                _extend(variant, line, word, turned, following)
            if len(following) > 1:
                following = _distinct(following, ply + 1, rejoined)
                effort.spent += _JUMPS_A_MOVE * len(following)
            elif not following:
                return Replay(variant, lines[0], ply, turned, True)
            lines = following
    except RulesError as error:
        return Replay(variant, lines[0], ply, turned, True, error.with_traceback(None))
    finally:
        effort.spent += contrived_jumps() - jumps_before
    doubt = _doubt(lines[0], lines[1], len(words)) if len(lines) > 1 else None
    return Replay(variant, lines[0], len(words), turned, doubt=doubt, rejoined=rejoined)


def unwound(line: Line) -> tuple[Position, tuple[Action, ...], tuple[Position, ...]]:
    """The start, the actions, and the position after each."""
    actions, positions = [], []
    position, action, earlier, _ = line
    while action and earlier:
        actions.append(action)
        positions.append(position)
        position, action, earlier, _ = earlier
    return position, tuple(reversed(actions)), tuple(reversed(positions))


def why_stuck(played: Replay, word: str) -> RulesError:
    if played.refusal:
        return played.refusal
    variant, position = played.variant, played.line[0]
    try:
        spelling = _read_word(variant, word, played.turned)[0]
        if spelling is None and HUFF.fullmatch(word):
            _huff(variant, played.line, word)
        if spelling is None:
            return RulesError(Fault.NOT_A_MOVE, word, example=example_move(variant))
        if not playable_moves(variant.traits, position):
            return RulesError(Fault.GAME_OVER)
        return refusal(variant, position, spelling)
    except RulesError as error:
        return error


def _extend(variant: Variant, line: Line, word: str, turned: bool, following: list[Line]) -> None:
    position, _, _, strain = line
    spelling, first, last, only_ends = _read_word(variant, word, turned)
    if spelling is None:
        if position.liable and HUFF.fullmatch(word):
            following += _huffs(variant, line, word)
        return
    traits, moves = variant.traits, []
    for move in playable_moves(traits, position, first):
        path = move.path
        if path[-1] & last and path[0] & first:
            moves.append(move)
    if not moves:
        return
    if only_ends and len(moves) == 1 and len((move := moves[0]).path) > 1:  # As nearly every word is.
        action = _action(variant, position.white_to_move, move.path, move.victims)
        following.append((play(traits, position, move), action, line, strain))
        return
    best = moves_spelled(variant.board, spelling, moves)
    strained = [move for move in moves if only_ends and move.victims and move not in best]
    for extra, fitting in enumerate((best, strained)):
        for move in fitting[: MOST_READINGS + 1]:
            action = _action(variant, position.white_to_move, move.path, move.victims)
            following.append((play(traits, position, move), action, line, strain + extra))


def _huffs(variant: Variant, line: Line, word: str) -> list[Line]:
    try:
        return [_huff(variant, line, word)]
    except RulesError:  # Another reading of the game may allow it.
        return []


def _huff(variant: Variant, line: Line, word: str) -> Line:
    position, last, earlier, strain = line
    game = Game(variant, position)
    if last and earlier and position.liable:
        game = Game(variant, position, last=(last,), before_decline=Game(variant, earlier[0]))
    game = game.huff(read_square(variant.board, word[1:].rstrip("!?")))
    return game.position, game.last[-1], line, strain


def _distinct(lines: list[Line], plies: int, rejoined: list[Doubt]) -> list[Line]:
    """The least strained first. Readings that have come to the same position go on as one."""
    kept: dict[Position, Line] = {}
    for line in sorted(lines, key=lambda line: line[3]):
        first = kept.setdefault(line[0], line)
        if first is not line and (doubt := _doubt(first, line, plies)):
            rejoined.append(doubt)
    if len(kept) > MOST_READINGS:
        raise RulesError(Fault.PDN_TOO_AMBIGUOUS, limit=str(MOST_READINGS))
    return list(kept.values())


def _doubt(one: Line, other: Line, plies: int) -> Doubt | None:
    """The move at which two readings part, unless the first is the plainer."""
    if one[3] < other[3]:
        return None
    while one[2] and other[2] and one[2] is not other[2]:
        one, other, plies = one[2], other[2], plies - 1
    return Doubt(plies - 1, tuple(line[1].text for line in (one, other) if line[1]))


@lru_cache(1 << 15)
def _read_word(variant: Variant, word: str, turned: bool) -> tuple[Spelling | None, Squares, Squares, bool]:
    """Its spelling, where it may start and end, and whether it gives no more than that."""
    spelling = read_spelling(variant.board, word)
    if spelling is None:
        return None, 0, 0, False
    if turned:
        readings = (tuple(_turn(variant.board, step) for step in reading) for reading in spelling.readings)
        spelling = spelling._replace(readings=tuple(readings))
    reading, *others = spelling.readings
    return (spelling, -1, -1, False) if others else (spelling, reading[0], reading[-1], len(reading) == 2)


def _turn(board: Board, squares: Squares) -> Squares:
    cells = (board.cells[square] for square in each(squares))
    return sum(board.square_at[board.size - 1 - row, board.size - 1 - column] for row, column in cells)


@lru_cache(1 << 15)
def _action(variant: Variant, by_white: bool, path: tuple[int, ...], victims: Squares) -> Action:
    side = Side.WHITE if by_white else Side.BLACK
    return Action("move", side, write_move(variant.board, Move(path, victims)), path, victims)
