"""How games of Pool (re-entry) end in self-play: `python -m benchmarks.pool_endings`."""

import random
from argparse import ArgumentParser
from collections import Counter

from rules.game import Game
from rules.moves import play, playable_moves
from rules.variants import VARIANTS


def material(traits, position, depth):
    moves = playable_moves(traits, position)
    if not moves:
        return -1000
    if depth > 0 or (moves[0].victims and depth > -4):
        return max(-material(traits, play(traits, position, move), depth - 1) for move in moves)
    own, enemy = (
        2 * side.bit_count() + (side & position.kings).bit_count() for side in (position.own, position.enemy)
    )
    return own - enemy + 2 * (position.own_hand - position.enemy_hand)


def main():
    variant, chance = VARIANTS["pool"], random.Random(1)
    for depth, games in ((0, 500), (1, 200), (2, 200)):
        endings, plies, traits = Counter(), 0, variant.traits
        for _ in range(games):
            game = Game(variant, variant.start)
            while not game.outcome:
                scored = [
                    (
                        depth and -material(traits, play(traits, game.position, move), depth - 1),
                        chance.random(),
                        move,
                    )
                    for move in game.moves()
                ]
                game = game.move(max(scored)[2])
            endings[game.outcome.rule or game.outcome.ending.name] += 1
            plies += game.turns
        shares = ", ".join(f"{ending} {count / games:.1%}" for ending, count in endings.most_common())
        print(f"search of {depth} plies, {games} games of {plies / games / 2:.0f} moves: {shares}")


if __name__ == "__main__":
    ArgumentParser(description=__doc__).parse_args()
    main()
