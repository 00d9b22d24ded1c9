"""Which tile goes on each cell of the picture."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise, product

from renderers.layout import grid, is_dark, place
from renderers.tiles import BOARD, FRAME, PLATE, Piece, Plate, Step, Tile
from renderers.view import BoardView
from rules.geometry import Cell, Squares


def scene(view: BoardView, squares: Squares = -1) -> Iterator[tuple[Cell, Tile, str]]:
    """The tile and name of each of these playing squares, and of each cell on the last move's line."""
    steps, board = _steps(view), view.board
    occupied, arrival = view.white | view.black, view.path[-1] if view.path else 0
    stops, marked = view.path[:-1], marks(view)
    for row, line in enumerate(grid(view)):
        for column, square in enumerate(line):
            cell = row, column
            if square & squares or cell in steps:
                piece = (
                    _piece(square & view.white != 0, square & view.kings != 0) if square & occupied else None
                )
                tile = _unmarked(is_dark(board, square), square != 0, piece)
                if square & marked or cell in steps:
                    tile = Tile(
                        *tile[:3],
                        taken=Piece(view.taken_white) if square & view.taken else None,
                        steps=frozenset(steps.get(cell, ())),
                        stop=square in stops,
                        arrival=square == arrival != 0,
                        entered=square == arrival != 0 and not stops,
                        liable=bool(square & view.liable),
                    )
                yield cell, tile, board.names.get(square, "")


def marks(view: BoardView) -> Squares:
    """The squares that show more than a piece, apart from those that the line only crosses."""
    return sum(set(view.path)) | view.taken | view.liable


def plates(view: BoardView) -> Iterator[tuple[int, Plate]]:
    """What the frame says on each player's side, and how far down the picture."""
    for white in (True, False):
        to_move = white == view.white_to_move and not view.finished
        top = BOARD + 2 * FRAME - PLATE if white == view.white_at_bottom else 0
        yield top, Plate(white, view.sides[not white], to_move, view.hands[not white] if view.hands else None)


# Looking one up is cheaper than making it.
_piece, _unmarked = cache(Piece), cache(Tile)


def _steps(view: BoardView) -> dict[Cell, set[Step]]:
    """The parts of the last move's line that show on each cell."""
    steps, legs = defaultdict(set), list(pairwise(place(view, square) for square in view.path))
    for count, (start, end) in enumerate(legs, 1):
        for cell, step in _leg(start, end, count == len(legs)):
            steps[cell].add(step)
    return steps


@lru_cache(maxsize=2048)
def _leg(start: Cell, end: Cell, is_last: bool) -> list[tuple[Cell, Step]]:
    steps = []
    while start != end:
        row0, column0 = start
        row1, column1 = start = row0 + _sign(end[0] - row0), column0 + _sign(end[1] - column0)
        # A diagonal line also clips the corners of the two cells beside it.
        for row, column in product({row0, row1}, {column0, column1}):
            tail, head = (row0 - row, column0 - column), (row1 - row, column1 - column)
            steps.append(((row, column), _step(tail, head, is_last and start == end)))
    return steps


@cache
def _step(tail: Cell, head: Cell, last: bool) -> Step:
    """Only the arrow has a direction; the other steps share their tiles both ways."""
    return Step(tail, head, last) if last or tail < head else Step(head, tail, last)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
