"""The generator's output as whole paths."""

import threading
from typing import NamedTuple

from rules.generator import HEADER, JUMPS_LEFT, MOVE, add_captures, add_steps
from rules.geometry import Square, Squares
from rules.position import Position
from rules.traits import Traits

type Path = tuple[Square, ...]

_ORDINARY_JUMPS = 50
# More would hold up other games. The hardest published position needs 1,419.
MOST_JUMPS_IN_PLAY = 20_000


class Move(NamedTuple):
    path: Path  # From the start to the end. An entry from the hand is one square.
    victims: Squares = 0
    crowned_on_the_way: bool = False
    other_routes: tuple[Path, ...] = ()

    @property
    def routes(self) -> tuple[Path, ...]:
        return (self.path, *self.other_routes)

    @property
    def origin(self) -> Square:
        return self.path[0] if len(self.path) > 1 else 0

    @property
    def target(self) -> Square:
        return self.path[-1]


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.buffer = [0] * (1 << 19)
        self.contrived_jumps = 0


_scratch = _Scratch()


def steps(traits: Traits, position: Position) -> list[Move]:
    buffer = _scratch.buffer
    end = add_steps(traits, position, buffer, HEADER)
    # An entry has no origin.
    return [
        tuple.__new__(Move, ((origin, target) if origin else (target,), 0, False, ()))
        for origin, target in zip(buffer[HEADER:end:MOVE], buffer[HEADER + 1 : end : MOVE], strict=True)
    ]


def captures(
    traits: Traits, position: Position, hunters: Squares, most_jumps: int = MOST_JUMPS_IN_PLAY
) -> list[Move]:
    buffer = _scratch.buffer
    buffer[JUMPS_LEFT] = most_jumps
    try:
        at, end = HEADER, add_captures(traits, position, buffer, HEADER, hunters, True)
    finally:
        if (tried := most_jumps - buffer[JUMPS_LEFT]) > _ORDINARY_JUMPS:
            _scratch.contrived_jumps += tried
    moves: list[Move] = []
    places: dict[tuple[Square, Square, Squares], int] = {}
    while at < end:
        origin, target, victims, stops = buffer[at], buffer[at + 1], buffer[at + 2], buffer[at + MOVE]
        at += MOVE + 1 + stops
        path = (origin, *buffer[at - stops : at], target) if stops else (origin, target)
        # Only routes with stops can come to the same thing.
        if stops and (place := places.setdefault((origin, target, victims), len(moves))) < len(moves):
            moves[place] = moves[place]._replace(other_routes=(*moves[place].other_routes, path))
            continue
        fields = (path, victims ^ origin, True, ()) if victims & origin else (path, victims, False, ())
        moves.append(tuple.__new__(Move, fields))  # Twice as fast as Move(*fields).
    return moves


def contrived_jumps() -> int:
    """The jumps that this thread has tried so far in positions far harder than those of real games."""
    return _scratch.contrived_jumps
