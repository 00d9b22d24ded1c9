"""Against py-draughts' best engine at equal time.

Its English is left out, since it makes captures optional.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import draughts  # type: ignore[import-not-found, import-untyped, unused-ignore]

from benchmarks.engine.matches import ballots, level, play_match
from benchmarks.figures import Figure
from engine.player import prepare
from rules.fen import write_fen
from rules.game import Game
from rules.geometry import each
from rules.variants import VARIANTS

SECONDS = 0.02
TARGETS = {"international": 0.9}
OPPONENTS = {
    "international": (draughts.StandardBoard, draughts.TurboEngine),
    "russian": (draughts.RussianBoard, draughts.SimpleEngine),
    "brazilian": (draughts.BrazilianBoard, draughts.SimpleEngine),
    "frisian": (draughts.FrisianBoard, draughts.SimpleEngine),
    "frysk": (draughts.FryskBoard, draughts.SimpleEngine),
    "antidraughts": (draughts.AntidraughtsBoard, draughts.SimpleEngine),
    "breakthrough": (draughts.BreakthroughBoard, draughts.SimpleEngine),
}


class Opponent:
    def __init__(self, variant_id: str) -> None:
        self.board, engine = OPPONENTS[variant_id]
        self.engine = engine(depth_limit=64, time_limit=SECONDS)
        self.refused = 0

    def __call__(self, game: Game) -> Game:
        """It is given each position as a FEN, and so may pick a move that the game's past forbids."""
        numbers, moves = game.variant.board.numbers, game.moves()
        chosen: Any = self.engine.get_best_move(self.board.from_fen(_fen(game)))
        ends, victims = (
            (chosen.square_list[0] + 1, chosen.square_list[-1] + 1),
            {n + 1 for n in chosen.captured_list},
        )
        for move in moves:
            taken = {numbers[square] for square in each(move.victims)}
            if (numbers[move.origin], numbers[move.target]) == ends and taken == victims:
                return game.move(move)
        self.refused += 1
        return level(8, SECONDS)(game)


def _fen(game: Game) -> str:
    return write_fen(replace(game.variant.board, lettered=False), game.position)


def figures(size: int = 10) -> Iterator[Figure]:
    """From so many ballots in each variant, each played twice."""
    for variant_id in OPPONENTS:
        variant, opponent = VARIANTS[variant_id], Opponent(variant_id)
        prepare(variant)
        name, target = f"{variant.name} against py-draughts", TARGETS.get(variant_id, 0.8)
        figure = play_match(name, ballots(variant, size), level(8, SECONDS), opponent, at_least=target)
        yield figure._replace(name=f"{figure.name}; {opponent.refused} illegal moves, made for it by ours")
