"""The moves of a position, for the referee: from tables where they reach, else from the generator."""

from functools import lru_cache

from rules.generated import MOST_JUMPS_IN_PLAY, Move, Path, captures, steps
from rules.generator import capturers, may_decline
from rules.geometry import Squares
from rules.move_tables import MoveTables
from rules.position import Position, after_move
from rules.traits import Traits

__all__ = ["Move", "Path", "captures", "play", "playable_moves", "remembered_moves", "steps"]

# Black's and White's, by the id of the traits, which are slow to hash. Holding them keeps the id theirs.
_tables: dict[int, tuple[MoveTables, MoveTables]] = {}


def playable_moves(
    traits: Traits, position: Position, wanted: Squares = -1, most_jumps: int = MOST_JUMPS_IN_PLAY
) -> list[Move]:
    """All that the side to move may play: captures first, then any plain moves that risk a huff.

    Moves that start outside `wanted` are left out where that saves time.
    """
    own, enemy, kings, white, _, _, hand, _, _, run, _ = position
    tables = (_tables.get(id(traits)) or _tabulate(traits))[white]
    if hunters := capturers(traits, position):
        moves = [] if kings and hunters & kings else tables.single_jumps(hunters, enemy, kings, own | enemy)
        moves = moves or captures(traits, position, hunters, most_jumps)
        if traits.decline and may_decline(traits, position, hunters):
            moves += steps(traits, position)
        return moves
    if hand or (kings and (traits.first_king_wins or 0 < traits.king_run_limit <= run)):
        return steps(traits, position)
    pieces = own if wanted == -1 else own & wanted
    if kings and pieces & kings:
        return tables.steps(pieces, kings, own | enemy)
    return tables.man_steps(pieces, own | enemy)


@lru_cache(32)
def remembered_moves(traits: Traits, position: Position) -> tuple[Move, ...]:
    """A turn asks for its moves several times, and a contrived position's take long to list."""
    return tuple(playable_moves(traits, position))


def play(traits: Traits, position: Position, move: Move) -> Position:
    path, victims, crowned, _ = move
    origin = path[0] if len(path) > 1 else 0
    declined = capturers(traits, position) if traits.decline and not victims else 0
    return after_move(traits, position, origin, path[-1], victims | origin if crowned else victims, declined)


def _tabulate(traits: Traits) -> tuple[MoveTables, MoveTables]:
    return _tables.setdefault(id(traits), (MoveTables(traits, white=False), MoveTables(traits, white=True)))
