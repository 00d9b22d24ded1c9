"""Perft in International, beside dame-rs."""

import re
from collections.abc import Iterator
from subprocess import check_output

from benchmarks.engine.hub_player import DAME, OURS
from benchmarks.figures import Figure

RUNS = 3


def fastest(command: list[str], pattern: str) -> tuple[int, float]:
    """The leaves and the least seconds that a program reports."""
    reports = (re.findall(pattern, check_output(command, text=True))[0] for _ in range(RUNS))
    return min((int(leaves), float(seconds)) for leaves, seconds in reports)


def figures(size: int = 9) -> Iterator[Figure]:
    """To this depth."""
    ours = fastest([*OURS, "perft", "international", str(size)], r"nodes (\d+) seconds (\S+)")
    theirs = fastest([*DAME, "perft", str(size)], r"= (\d+) in ([\d.]+)s")
    our_speed, their_speed = (leaves / seconds / 1e6 for leaves, seconds in (ours, theirs))
    yield Figure(f"Perft {size}, against dame-rs", our_speed, their_speed, "M leaves/s", at_least=3)
