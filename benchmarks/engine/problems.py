"""Composed problems, beside dame-rs. One is solved by playing the first move of the published solution."""

from collections.abc import Iterator

from benchmarks.engine.hub_player import DAME, OURS, hub_player
from benchmarks.engine.matches import Player, shared
from benchmarks.figures import Figure
from engine.analysis import analyse
from rules.fen import read_fen
from rules.game import Game
from rules.notation import read_move
from rules.variants import ENGLISH, INTERNATIONAL, Variant

SECONDS = 0.25
MORE = 1.001  # A tie is not enough.


def solved(variant: Variant, player: Player, most: int) -> list[bool]:
    results = []
    for problem in [problem for problem in shared("problems") if problem["variant"] == variant.id][:most]:
        game = Game(variant, read_fen(variant, problem["fen"]))
        solution = game.move(read_move(variant, game.position, problem["line"].split()[0]))
        results.append(player(game).position == solution.position)
    return results


def figures(size: int = 125) -> Iterator[Figure]:
    """Of up to so many problems in each variant."""
    with hub_player(OURS, SECONDS) as player:
        ours = solved(INTERNATIONAL, player, size)
    with hub_player(DAME, SECONDS) as player:
        theirs = solved(INTERNATIONAL, player, size)
    name = f"Of {len(ours)} International problems, against dame-rs"
    yield Figure(name, sum(ours), sum(theirs), "solved", at_least=MORE)
    english = solved(ENGLISH, lambda game: analyse(game, seconds=SECONDS).line[0], size)
    yield Figure("English problems solved, against those set", sum(english), len(english), "")
