"""A match between two sets of weights, which decides whether new ones are kept."""

from engine.machine_types import new_words
from engine.memory import new_memory
from engine.table import PROVEN
from engine.weights import Weights
from rules.variants import Variant
from tools.self_play import LONGEST_GAME, RECORD, SCORE, play_game
from tools.tally import Tally


def duel(variant: Variant, new: Weights, old: Weights, pairs: int, nodes: int, seed: int) -> Tally:
    """How the new weights fare, playing each random opening from both sides."""
    ours, theirs = new_memory(variant, 16, new), new_memory(variant, 16, old)
    records, results = new_words(LONGEST_GAME * RECORD), []
    for number in range(pairs):
        for side, players in ((1, (ours, theirs)), (-1, (theirs, ours))):
            last = play_game(variant, players, nodes, seed << 32 | number, 0, records) - 1
            score = side * (-1) ** last * int(records[last * RECORD + SCORE])
            results.append((score > PROVEN) - (score < -PROVEN))
    return Tally.of(results)
