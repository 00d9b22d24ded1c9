"""Gets a variant's search ready to run."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from engine.cache import cache_folder, claim, prune
from engine.compiled import compiled, is_on_disk
from engine.path import position_key
from engine.search import search
from rules.variants import VARIANTS, Variant

ENTRIES = (search, position_key)


def is_compiled(variant: Variant) -> bool:
    """Whether `prepare` will only have to load the engine from the disk."""
    return all(is_on_disk(function, variant) for function in ENTRIES)


@cache
def prepare(variant: Variant) -> None:
    """Compile or load the engine for this variant, so that the first move does not wait for that."""
    prune()
    # The compiler never gives back its 30 MB a variant, so a child fills the cache. If it fails, we compile.
    if not is_compiled(variant) and claim(cache_folder()):
        subprocess.run(
            [sys.executable, "-P", "-m", __name__, variant.id],
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])},
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    _compile_entries(variant)


def _compile_entries(variant: Variant) -> None:
    for function in ENTRIES:
        compiled(function, variant)


if __name__ == "__main__":
    _compile_entries(VARIANTS[sys.argv[1]])
