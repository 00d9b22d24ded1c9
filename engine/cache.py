"""The folders in which compiled code is kept."""

import os
import shutil
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from time import time

import numba
from platformdirs import user_cache_path

import rules

NAME_LENGTH = 16
# Another installation may share the cache, so a folder is not dead just because it is not ours.
UNUSED_SECONDS = 14 * 24 * 3600


@cache
def cache_folder() -> Path:
    """Numba notices edits only to a function's own file, so each state of the sources has its folder."""
    digest = sha256(numba.__version__.encode())
    for package in (Path(rules.__file__).parent, Path(__file__).parent):
        for source in sorted(package.rglob("*.py")):
            # Numba also tells installations apart, by path and by time.
            digest.update(f"{source} {source.stat().st_mtime_ns}".encode() + source.read_bytes())
    return user_cache_path("draughts-bot", appauthor=False) / "engine" / digest.hexdigest()[:NAME_LENGTH]


def claim(folder: Path) -> bool:
    """Make this part of the cache, mark the cache as in use, and say whether it can be written to."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(cache_folder())
    return os.access(folder, os.W_OK)


def prune() -> None:
    """Remove the folders of other sources that have long gone unclaimed. At worst, one is compiled again."""
    for folder in cache_folder().parent.glob("[0-9a-f]" * NAME_LENGTH):
        with suppress(OSError):
            if folder != cache_folder() and folder.stat().st_mtime < time() - UNUSED_SECONDS:
                shutil.rmtree(folder)
