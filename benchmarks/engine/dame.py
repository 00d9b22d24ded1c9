"""International against dame-rs, which has twice the time."""

from collections.abc import Iterator

from benchmarks.engine.hub_player import DAME, OURS, hub_player
from benchmarks.engine.matches import ballots, play_match
from benchmarks.figures import Figure
from rules.variants import INTERNATIONAL


def figures(size: int = 79) -> Iterator[Figure]:
    """From so many ballots, each played twice."""
    with hub_player(OURS, 0.05) as ours, hub_player(DAME, 0.1) as theirs:
        yield play_match("Against dame-rs", ballots(INTERNATIONAL, size), ours, theirs, at_least=0.7)
