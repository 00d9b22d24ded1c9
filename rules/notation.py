"""Moves as text, both ways."""

from collections.abc import Iterable

from rules.errors import AmbiguousMove, Fault, IllegalMove, MalformedMove
from rules.generator import MOST_JUMPS
from rules.geometry import Board, Squares
from rules.illegal import why_illegal
from rules.moves import Move, playable_moves, remembered_moves, steps
from rules.paths import follows, in_board_order, is_outline, stops, write_move, write_path
from rules.position import Position
from rules.spelling import Spelling, read_spelling
from rules.variants import Variant


def read_move(variant: Variant, position: Position, text: str) -> Move:
    """The playable move that the text means, with the route that it names."""
    spelling = read_spelling(variant.board, text)
    if spelling is None:
        raise MalformedMove(Fault.NOT_A_MOVE, text, example=example_move(variant))
    fitting = moves_spelled(variant.board, spelling, remembered_moves(variant.traits, position))
    if not fitting:
        raise refusal(variant, position, spelling)
    if len(fitting) > 1:
        raise AmbiguousMove(text, fitting)
    return fitting[0]


def refusal(variant: Variant, position: Position, spelling: Spelling) -> IllegalMove:
    """Why no playable move fits."""
    meant = max(spelling.readings, key=lambda reading: bool(reading[0] & position.own))
    return why_illegal(variant, position, meant, spelling.says_capture)


def moves_spelled(board: Board, spelling: Spelling, moves: Iterable[Move]) -> list[Move]:
    """The moves that fit best. A full path beats another move's short form."""
    full, short = [], []
    for move in moves:
        for reading in spelling.readings:
            if reading[0] & move.path[0] and reading[-1] & move.path[-1]:
                if route := next((r for r in move.routes if follows(board, reading, r, move.victims)), None):
                    full.append(move if route is move.path else _by_route(move, route))
                    break
                if any(is_outline(reading, stops(board, route, move.victims)) for route in move.routes):
                    short.append(move)
                    break
    # Whoever types an x means a capture, not the plain move between the same squares.
    if spelling.says_capture and short and not any(move.victims for move in full):
        return [move for move in short if move.victims] or full or short
    return full or short


def example_move(variant: Variant) -> str:
    openings = steps(variant.traits, variant.start)
    return write_move(variant.board, openings[len(openings) // 2])


def _by_route(move: Move, route: tuple[Squares, ...]) -> Move:
    return move._replace(path=route, other_routes=tuple(other for other in move.routes if other != route))


def list_moves(variant: Variant, position: Position) -> str:
    """Every route of every playable move, with ? after one that risks a huff."""
    moves = playable_moves(variant.traits, position, most_jumps=MOST_JUMPS)
    risk = "?" * any(move.victims for move in moves)
    return " ".join(
        write_path(variant.board, route, "x")
        if move.victims
        else write_path(variant.board, route, "-") + risk
        for move in in_board_order(variant.board, moves)
        for route in move.routes
    )
