"""Run the benchmarks, and print one table of ratios: `python -m benchmarks [--quick] [NAME...]`.

The peers come with `uv run --group benchmark`. A full run needs 9 GB of temporary space.
"""

import os
import sys
import traceback
from argparse import ArgumentParser
from importlib import import_module
from tempfile import TemporaryDirectory

from benchmarks.figures import show
from benchmarks.inputs import FULL, QUICK, Inputs

# Each module has `figures(inputs)`. The long tables come last.
MODULES = {
    "move": "live.moves",
    "load": "live.load",
    "pictures": "picture",
    "rules": "rules_speed",
    "engine": "engine_in_short",
    "memory": "memory",
    "messages": "telegram_messages",
    "animation": "animation",
    "database": "large_database",
    "stalls": "chat.stalls",
    "command-line": "command_line",
    "chat": "chat.commands",
}


def figures_of(names, inputs, broken):
    """One that breaks is noted, and costs none of the others their run."""
    for name in names:
        try:
            yield from import_module(f"benchmarks.{MODULES[name]}").figures(inputs)
        except Exception:
            traceback.print_exc()
            broken.append(name)


def main():
    parser = ArgumentParser(prog="python -m benchmarks", description="Exits 1 if a target is missed.")
    parser.add_argument("names", nargs="*", choices=MODULES, metavar="NAME", help=", ".join(MODULES))
    parser.add_argument("--quick", action="store_true", help="smaller inputs, timed once")
    asked, broken = parser.parse_args(), []
    # An installed program is not compiled afresh at every start.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with TemporaryDirectory() as folder:
        inputs = Inputs(folder, QUICK if asked.quick else FULL)
        all_met = show(figures_of(asked.names or MODULES, inputs, broken))
    sys.exit(
        f"Could not measure: {', '.join(broken)}" if broken else 0 if all_met else "A target was missed."
    )


if __name__ == "__main__":
    main()
