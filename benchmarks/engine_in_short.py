"""The engine's benchmarks, cut to a few games. `python -m benchmarks.engine NAME` runs one in full.

The levels, the problems and the puzzles are left to that, since a small sample of them shows nothing.
"""

from importlib import import_module

# Each with its size, and the fewest rounds at which it is run.
SHORT_FORMS = (("perft", 9, 1), ("footprint", 1, 2), ("endings", 1, 2), ("dame", 2, 2), ("py_draughts", 1, 2))


def figures(inputs):
    for name, size, rounds in SHORT_FORMS:
        if inputs.scale.rounds >= rounds:
            for figure in import_module(f"benchmarks.engine.{name}").figures(size):
                yield figure._replace(name=f"Engine, short form: {figure.name}")
