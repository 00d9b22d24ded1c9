"""Seeded games of random moves, and PDN files of them."""

from functools import cache
from itertools import cycle
from random import Random

from rules.game import Game
from rules.pdn import write_record
from rules.variants import INTERNATIONAL

DIFFERENT_GAMES = 300


def random_stages(variant, chance, plies):
    """The game after each of its moves. It is still going on after the last."""
    while True:
        game, stages = Game(variant, variant.start), []
        while len(stages) < plies and not game.outcome:
            stages.append(game := game.move(chance.choice(game.moves())))
        if not game.outcome:
            return stages


@cache
def random_record(variant=INTERNATIONAL, plies=80, seed=0):
    moves = [("move", stage.last[-1].text) for stage in random_stages(variant, Random(seed), plies)]
    return (
        f"{write_record(variant, variant.start, moves, None, {'White': 'Ada', 'Black': 'Bola'})}\n".encode()
    )


def random_file(most_bytes):
    """As many records as fit. They repeat, since making them takes longer than reading them."""
    data, seeds = bytearray(), cycle(range(DIFFERENT_GAMES))
    while len(data) + len(record := random_record(seed=next(seeds))) <= most_bytes:
        data += record
    return bytes(data)
