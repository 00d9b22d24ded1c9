"""Each level against the one below."""

from collections.abc import Iterator
from unittest.mock import patch

from benchmarks.engine.matches import ballots, level, play_match
from benchmarks.figures import Figure
from engine.analysis import Limits
from engine.player import LEVELS, prepare
from rules.variants import ENGLISH, NIGERIAN

# The top level gets about a thirtieth of its usual search, which can only understate it.
TOP = {8: LEVELS[8]._replace(limits=Limits(nodes=300_000))}


def figures(size: int = 40) -> Iterator[Figure]:
    """From so many ballots, each played twice."""
    for variant in (NIGERIAN, ENGLISH):
        prepare(variant)
        openings = ballots(variant, size)
        for upper in list(LEVELS)[1:]:
            name = f"{variant.name}, level {upper} against {upper - 1}"
            with patch.dict(LEVELS, TOP):
                figure = play_match(name, openings, level(upper), level(upper - 1), at_least=0.65)
            yield figure
