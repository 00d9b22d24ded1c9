"""Won endings, played out against itself."""

from collections.abc import Iterator
from random import Random

from benchmarks.engine.matches import level
from benchmarks.figures import Figure
from rules.game import Game, Side
from rules.generator import capturers
from rules.position import Position
from rules.variants import ENGLISH, INTERNATIONAL, NIGERIAN, Variant

SECONDS = 0.1
ENDINGS = ((ENGLISH, 2, 1), (ENGLISH, 3, 2), (INTERNATIONAL, 4, 1), (NIGERIAN, 4, 1))


def scatter(variant: Variant, strong: int, weak: int, chance: Random) -> Game:
    """Kings at random, with White the stronger and to move, and nothing to be taken at once.

    Where kings fly, Black holds the long diagonal, which is its best defence.
    """
    traits = variant.traits
    while True:
        squares = chance.sample(list(variant.board.cells), strong + weak)
        white, black = sum(squares[:strong]), sum(squares[strong:])
        position = Position(white, black, white | black, True)
        turned = Position(black, white, white | black, False)
        defends = not traits.kings_fly or (white | black) & traits.long_diagonal == black
        if defends and not capturers(traits, position) and not capturers(traits, turned):
            return Game(variant, position)


def figures(size: int = 10) -> Iterator[Figure]:
    """From so many positions of each ending."""
    player = level(8, SECONDS)
    for variant, strong, weak in ENDINGS:
        chance, lengths = Random(1), []
        for _ in range(size):
            game = scatter(variant, strong, weak, chance)
            while not game.outcome:
                game = player(game)
            if game.outcome.winner is Side.WHITE:
                lengths.append((game.turns + 1) // 2)
        name = f"{variant.name}, {strong} kings against {weak}: won, in up to {max(lengths, default=0)} moves"
        yield Figure(name, len(lengths), size, "games", at_least=1)
