"""Start-up time and peak memory, on Linux.

One process compiles each variant into an empty cache and plays at full strength. A second does it again.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from subprocess import check_output
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.figures import Figure

MOST_SECONDS = {"an empty cache": 60, "a full cache": 3}
MOST_MEGABYTES = 400


def figures(size: int = 19) -> Iterator[Figure]:
    """Over so many variants."""
    with TemporaryDirectory() as cache:
        for state, limit in MOST_SECONDS.items():
            command = [sys.executable, "-m", __name__, str(size)]
            seconds, peak = map(
                float, check_output(command, env=os.environ | {"XDG_CACHE_HOME": cache}).split()
            )
            yield Figure(
                f"Slowest engine start from {state}, against its limit", seconds, limit, "s", at_most=1
            )
            yield Figure(
                f"Engine memory from {state}, against its limit", peak, MOST_MEGABYTES, "MB", at_most=1
            )


def play(size: int) -> None:
    """Print the slowest start, and the peak memory. The first start includes the imports."""
    started, seconds = perf_counter(), []
    from engine.player import prepare, take_turn
    from rules.game import Game
    from rules.variants import VARIANTS

    for variant in list(VARIANTS.values())[:size]:
        prepare(variant)
        seconds.append(perf_counter() - started)
        game = Game(variant, variant.start)
        while game.turns < 3:  # Each side's first move is only a small search.
            game = take_turn(game, level=8, seed=1)
        started = perf_counter()
    # `getrusage` would give the peak of the process that started this one, if that was higher.
    print(max(seconds), int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) >> 10)


if __name__ == "__main__":
    play(int(sys.argv[1]))
