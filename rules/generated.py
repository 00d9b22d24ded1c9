"""The generator's output as whole paths."""

import threading
from typing import NamedTuple

from rules.generator import HEADER, JUMPS_LEFT, MOST_JUMPS, MOVE, add_captures, add_steps
from rules.geometry import Square, Squares
from rules.position import Position
from rules.traits import Traits

type Path = tuple[Square, ...]

_ORDINARY_JUMPS = 50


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


def captures(traits: Traits, position: Position, hunters: Squares) -> list[Move]:
    buffer = _scratch.buffer
    try:
        at, end = HEADER, add_captures(traits, position, buffer, HEADER, hunters, True)
    finally:
        if (tried := MOST_JUMPS - buffer[JUMPS_LEFT]) > _ORDINARY_JUMPS:
            _scratch.contrived_jumps += tried
    moves = []
    while at < end:
        origin, victims, landings = buffer[at], buffer[at + 2], at + MOVE + 1
        at = landings + buffer[at + MOVE]
        fields = (origin, *buffer[landings:at]), victims & ~origin, victims & origin != 0, ()
        moves.append(tuple.__new__(Move, fields))  # Twice as fast as Move(*fields).
    # Routes that come to the same thing take at least two pieces.
    return _merged(moves) if len(moves) > 1 and end - HEADER > (MOVE + 2) * len(moves) else moves


def contrived_jumps() -> int:
    """The jumps that this thread has tried so far in positions far harder than those of real games."""
    return _scratch.contrived_jumps


def _merged(routes: list[Move]) -> list[Move]:
    alike: dict[tuple[Square, Square, Squares, bool], list[Move]] = {}
    for move in routes:
        path, victims, crowned, _ = move
        alike.setdefault((path[0], path[-1], victims, crowned), []).append(move)
    if len(alike) == len(routes):
        return routes
    return [
        first._replace(other_routes=tuple(move.path for move in rest)) if rest else first
        for first, *rest in alike.values()
    ]
