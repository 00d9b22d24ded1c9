"""Draws by counting moves. Written for Numba: see generator.py."""

from enum import IntEnum, auto
from typing import NamedTuple

from rules.geometry import Square, Squares
from rules.position import Position, count
from rules.traits import Traits

# What a move can be, and so what can start a count again.
CAPTURE, MAN_MOVE, ADVANCE, CROWNING, ENTRY = 1, 2, 4, 8, 16
# Who must be on the long diagonal: the weak side all along, or the strong side to start the count.
WEAK_HOLDS, STRONG_TAKES = 1, 2


class Draw(IntEnum):
    NO_PROGRESS = auto()
    NO_CAPTURE_OR_CROWNING = auto()
    ONLY_KINGS_MOVED = auto()
    LONE_KING = auto()
    LONE_KING_ON_LONG_DIAGONAL = auto()
    ONE_PIECE_EACH = auto()
    TOO_LONG = auto()


class DrawRule(NamedTuple):
    """A draw after so many moves a side, counted only while the material is as described."""

    reason: int
    moves: int
    resets: int = 0
    strong: tuple[int, int] = (0, 64)  # Fewest and most pieces.
    weak: tuple[int, int] = (0, 64)
    both: tuple[int, int] = (0, 64)
    strong_kings: int = 0  # At least.
    weak_kings: int = 0
    diagonal: int = 0
    ours: bool = False  # No source settles it.


def kind_of_move(traits: Traits, before: Position, after: Position, origin: Square, target: Square) -> int:
    kind = CAPTURE if after.own != before.enemy else 0
    if not origin:
        return ENTRY
    if origin & before.kings:
        return kind
    kind |= MAN_MOVE | ADVANCE | (CROWNING if target & after.kings else 0)
    for left, right, _, targets, heading, plain in traits.directions:
        if plain and heading == 0 and origin << left >> right & targets == target:
            kind &= ~ADVANCE
    return kind


def plies_counted(
    traits: Traits, rule: DrawRule, plies: int, before: Position, after: Position, kind: int
) -> int:
    """The rule's count after one more move of this kind."""
    if kind & rule.resets or not applies(traits, rule, before, plies):
        return 0
    return plies + 1 if applies(traits, rule, after, plies + 1) else 0


def is_drawn(traits: Traits, rule: DrawRule, position: Position, plies: int) -> bool:
    return plies >= 2 * rule.moves and applies(traits, rule, position, plies)


def applies(traits: Traits, rule: DrawRule, position: Position, plies: int) -> bool:
    own, enemy, kings = position.own, position.enemy, position.kings
    return rule.both[0] <= count(own | enemy) <= rule.both[1] and (
        _fits(traits, rule, own, enemy, kings, plies) or _fits(traits, rule, enemy, own, kings, plies)
    )


def _fits(traits: Traits, rule: DrawRule, strong: Squares, weak: Squares, kings: Squares, plies: int) -> bool:
    weak_holds = weak & traits.long_diagonal != 0
    strong_holds = strong & traits.long_diagonal != 0 and not weak_holds
    return (
        rule.strong[0] <= count(strong) <= rule.strong[1]
        and rule.weak[0] <= count(weak) <= rule.weak[1]
        and count(strong & kings) >= rule.strong_kings
        and count(weak & kings) >= rule.weak_kings
        and (rule.diagonal != WEAK_HOLDS or weak_holds)
        and (rule.diagonal != STRONG_TAKES or strong_holds or plies > 0)
    )
