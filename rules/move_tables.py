"""The generator's answers for a lone piece on each square. Uncompiled, looking them up is far faster.

The tables know no rules, only which squares must be free. They give moves in the generator's order.
"""

from rules.generated import Move, captures, steps
from rules.geometry import Square, Squares, each
from rules.position import Position
from rules.traits import Direction, Traits

_MOST_SETS = 8192

type Leap = tuple[Square, Square]  # A victim, and the landing beyond it.
type Jump = tuple[Square, Square, Move, tuple[Leap, ...]]  # With the leaps that could follow.
type Ray = list[tuple[Square, Move]]
# One direction: its shift, the squares with a step in three parts, and the steps and rays from them.
type Way = tuple[int, Squares, Squares, Squares, _StepsFrom, dict[Square, Ray]]


class _StepsFrom(dict[Squares, list[Move]]):
    """One direction's steps from any set of squares, kept once they are asked for."""

    __slots__ = ("_rays",)

    def __init__(self, rays: dict[Square, Ray]) -> None:
        self._rays = rays

    def __missing__(self, origins: Squares) -> list[Move]:
        if len(self) >= _MOST_SETS:
            self.clear()
        first = origins & -origins
        return self.setdefault(origins, [self._rays[first][0][1], *self[origins ^ first]] if first else [])


class MoveTables:
    """For one side."""

    __slots__ = ("_fly", "_jumps", "_king_ways", "_man_ways", "_squares", "traits")

    def __init__(self, traits: Traits, white: bool) -> None:
        self.traits, self._squares, self._fly = traits, traits.squares, traits.kings_fly
        men, kings = (_ways(traits, white, crowned) for crowned in (False, True))
        self._man_ways = list(men.values())
        self._king_ways = [(direction in men, *way) for direction, way in kings.items()]
        self._jumps = _jumps(traits, white)

    def man_steps(self, men: Squares, occupied: Squares) -> list[Move]:
        empty = self._squares ^ occupied
        moves: list[Move] = []
        for shift, low, middle, high, steps_from, _ in self._man_ways:
            movers = (empty >> shift if shift > 0 else empty << -shift) & men
            moves += steps_from[movers & low]
            moves += steps_from[movers & middle]
            moves += steps_from[movers & high]
        return moves

    def steps(self, pieces: Squares, kings: Squares, occupied: Squares) -> list[Move]:
        """Of men and kings together."""
        empty, kings = self._squares ^ occupied, kings & pieces
        fliers = kings if self._fly else 0
        moves: list[Move] = []
        for open_to_men, shift, low, middle, high, steps_from, rays in self._king_ways:
            movers = (empty >> shift if shift > 0 else empty << -shift) & (pieces if open_to_men else kings)
            if not movers:
                continue
            if not movers & fliers:
                moves += steps_from[movers & low] + steps_from[movers & middle] + steps_from[movers & high]
                continue
            while movers:
                origin = movers & -movers
                movers ^= origin
                ray = rays.get(origin, ())
                for target, move in ray if origin & fliers else ray[:1]:
                    if target & occupied:
                        break
                    moves.append(move)
        return moves

    def single_jumps(self, men: Squares, enemy: Squares, kings: Squares, occupied: Squares) -> list[Move]:
        """The captures, if each is one man taking one man, so that none outranks another. Else nothing."""
        moves = []
        while men:
            origin = men & -men
            men ^= origin
            for victim, landing, move, onward in self._jumps[origin]:
                if victim & enemy and not landing & occupied:
                    if victim & kings or move.crowned_on_the_way:
                        return []
                    for next_victim, next_landing in onward:
                        if next_victim & enemy and not next_landing & occupied:
                            return []
                    moves.append(move)
        return moves


def _ways(traits: Traits, white: bool, crowned: bool) -> dict[Direction, Way]:
    ways = {}
    for direction in traits.directions:
        alone = traits._replace(directions=(direction,))
        rays = {
            square: [(move.target, move) for move in moves]
            for square in each(direction[2])
            if (moves := steps(alone, Position(square, 0, square * crowned, white)))
        }
        if rays:
            # Whole sets of squares seldom come again, but thirds of them do.
            origins, third = list(rays), len(rays) // 3
            low, middle, high = map(sum, (origins[:third], origins[third:-third], origins[-third:]))
            ways[direction] = direction[0] - direction[1], low, middle, high, _StepsFrom(rays), rays
    return ways


def _jumps(traits: Traits, white: bool) -> dict[Square, list[Jump]]:
    moves = {
        square: [
            move
            for left, right, _, targets, _, _ in traits.directions
            for move in captures(
                traits, Position(square, square << left >> right & targets, 0, white), square
            )
        ]
        for square in each(traits.squares)
    }
    return {
        square: [
            (
                move.victims,
                move.target,
                move,
                tuple((then.victims, then.target) for then in moves[move.target] if then.target != square),
            )
            for move in jumps
        ]
        for square, jumps in moves.items()
    }
