"""Run one benchmark of the engine: `python -m benchmarks.engine NAME [SIZE]`."""

import sys
from argparse import ArgumentParser
from importlib import import_module

from benchmarks.figures import show

NAMES = ("dame", "py_draughts", "perft", "problems", "levels", "endings", "puzzles", "footprint")

if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m benchmarks.engine", description="Exits 1 if a target is missed.")
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("size", type=int, nargs="?", help="by default, that of the figures in docs/engine.md")
    asked = parser.parse_args()
    figures = import_module(f"benchmarks.engine.{asked.name}").figures
    sys.exit(0 if show(figures(asked.size) if asked.size else figures()) else 1)
