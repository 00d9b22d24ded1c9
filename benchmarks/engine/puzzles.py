"""A sample of each set of puzzles, checked by a search ten times the size of the one that mined it."""

from collections.abc import Iterator

from benchmarks.figures import Figure
from engine.puzzles import puzzles_of
from rules.variants import VARIANTS
from tools.mine_puzzles import flaws

SEED = 8


def figures(size: int = 30) -> Iterator[Figure]:
    """Of so many puzzles in each set."""
    for variant in filter(puzzles_of, VARIANTS.values()):
        found = flaws(variant, size, SEED)
        name = "; but not ".join([f"{variant.name} puzzles that hold", *found])
        yield Figure(name, size - len(found), size, "puzzles", at_least=1)
