"""Moves and huffs as the search lists them. Written for Numba: see compiled.py.

An action is three words, as the generator writes a move. A huff has a victim, and no origin or target.
"""

from rules.generator import MOVE, Buffer, add_captures, add_steps, may_decline
from rules.geometry import Square, Squares
from rules.position import Position, after_huff, after_move, count
from rules.traits import Traits


def index_of(square: Square) -> int:
    """The number of the lowest bit; 64 for no square."""
    return count(~square & square - 1)


def can_decline(traits: Traits, position: Position, hunters: Squares) -> bool:
    """Where the opponent may force the capture, declining it never gains, and is not searched."""
    return traits.huff_takes_turn and may_decline(traits, position, hunters)


def add_actions(
    traits: Traits, position: Position, buffer: Buffer, end: int, hunters: Squares, with_steps: bool
) -> int:
    """Write the captures, the huffs and then the plain moves, and return the new end."""
    if hunters:
        end = add_captures(traits, position, buffer, end, hunters, False)
    liable = position.liable if traits.decline else 0
    while liable and end + MOVE <= len(buffer):
        buffer[end] = buffer[end + 1] = 0
        buffer[end + 2] = liable & -liable
        liable &= liable - 1
        end += MOVE
    if with_steps and (not hunters or can_decline(traits, position, hunters)):
        end = add_steps(traits, position, buffer, end)
    return end


def after_action(traits: Traits, position: Position, buffer: Buffer, at: int, hunters: Squares) -> Position:
    origin, target, victims = buffer[at], buffer[at + 1], buffer[at + 2]
    if traits.decline and not target:
        return after_huff(traits, position, victims)
    return after_move(traits, position, origin, target, victims, 0 if victims else hunters)
