"""How pieces move, as the integers that the generator reads."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from rules.geometry import Board, Squares

# One step is `square << left >> right & targets`, and `sources` are the squares that have such a step.
# The heading is -1 towards Black's side, 1 towards White's, 0 sideways.
# (left, right, sources, targets, heading, open to plain moves); a bare tuple unpacks fastest.
type Direction = tuple[int, int, Squares, Squares, int, int]
# A direction and its opposite: (shift of one step, squares with a neighbour each way, runs sideways).
type Axis = tuple[int, Squares, int]

DIAGONALS = ((1, 1), (1, -1))
RANKS_AND_FILES = ((1, 0), (0, 1))
DARK_RANKS_AND_FILES = ((2, 0), (0, 2))


class Decline(IntEnum):
    """Who may pass up a capture, at the risk of a huff."""

    NOBODY = 0
    KINGS = 1  # Only while no man can capture.
    ANYONE = 2


class Criterion(Enum):
    MOST_VALUE = auto()
    MOST_PIECES = auto()
    WITH_KING = auto()
    MOST_KINGS = auto()
    KING_EARLIEST = auto()


class Priority(NamedTuple):
    """What a capture is worth. One of those worth most must be played."""

    man: int = 0
    king: int = 0
    by_king: int = 0
    early_king: int = 0  # Halved for each jump that comes before that king.

    @property
    def criteria(self) -> list[Criterion]:
        """What the weights come to, for explaining them. Each settles the ties of the one before."""
        premium = self.king - self.man
        by_value = premium > self.man // 2 and self.man > 0
        weights = {
            Criterion.MOST_VALUE if by_value else Criterion.MOST_PIECES: self.man,
            Criterion.WITH_KING: self.by_king,
            Criterion.MOST_KINGS: 0 if by_value else premium,
            Criterion.KING_EARLIEST: self.early_king,
        }
        return sorted(filter(weights.__getitem__, weights), key=weights.__getitem__, reverse=True)

    @property
    def king_in_men(self) -> str:
        worth = self.king / (self.man or 1)
        return "just under two" if 1.95 < worth < 2 else f"{worth:.3g}"


ANY_CAPTURE = Priority()
MOST_PIECES = Priority(man=1, king=1)
MOST_PIECES_THEN_KINGS = Priority(man=64, king=65)
KING_FIRST = Priority(by_king=1)
HIGHEST_VALUE = Priority(man=2 * 100, king=2 * 199, by_king=1)
FOUR_PRIORITIES = Priority(man=1 << 40, king=(1 << 40) + (1 << 32), by_king=1 << 39, early_king=1 << 31)


class Traits(NamedTuple):
    directions: tuple[Direction, ...]
    axes: tuple[Axis, ...]
    squares: Squares
    top_row: Squares  # Where White crowns.
    bottom_row: Squares
    long_diagonal: Squares
    men_take_backward: bool = False
    men_take_kings: bool = True
    kings_fly: bool = False
    crowns_in_passing: bool = False
    victims_leave_at_once: bool = False
    priority: Priority = ANY_CAPTURE
    decline: int = int(Decline.NOBODY)
    huff_takes_turn: bool = False  # Otherwise the huffer moves as well, or forces the capture.
    king_run_limit: int = 0  # Plain moves in a row by one king, while its side has a man.
    reentry: bool = False
    first_king_wins: bool = False
    no_move_wins: bool = False


def traits_on(
    board: Board, lines: tuple[tuple[int, int], ...], capture_lines: tuple[tuple[int, int], ...] = ()
) -> Traits:
    """The plainest rules on this board. Lines are (rows, columns) of one step, and run both ways."""
    directions = tuple(
        _direction(board, sign * down, sign * right, plain=(down, right) in lines)
        for down, right in lines + capture_lines
        for sign in (1, -1)
    )
    axes = tuple(
        (left, sources & targets, int(not heading))
        for left, _, sources, targets, heading, _ in directions
        if left
    )
    return Traits(directions, axes, sum(board.cells), board.rows(0), board.rows(-1), board.long_diagonal)


def _direction(board: Board, down: int, right: int, plain: bool) -> Direction:
    steps = {
        square: board.square_at[row + down, column + right]
        for square, (row, column) in board.cells.items()
        if (row + down, column + right) in board.square_at
    }
    source, target = next(iter(steps.items()))
    shift = target.bit_length() - source.bit_length()
    return max(shift, 0), max(-shift, 0), sum(steps), sum(steps.values()), (down > 0) - (down < 0), int(plain)
