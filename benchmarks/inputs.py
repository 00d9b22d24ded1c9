"""What the benchmarks of one run share: its sizes, and the large database."""

import asyncio
import os
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.stored_games import fill
from bot.importing import MOST_BYTES
from bot.workers import ENGINE, FILES


class Scale(NamedTuple):
    games: int
    chat_file: int  # In bytes.
    command_line_file: int
    entrants: int
    rounds: int  # How often each thing is timed.


FULL = Scale(1_000_000, MOST_BYTES, 20_000_000, 256, 5)
QUICK = Scale(30_000, MOST_BYTES // 20, 1_000_000, 32, 1)


class Inputs:
    def __init__(self, folder, scale):
        self.scale, self.now = scale, time.time()
        self._folder, self._large = folder, Path(folder, "large.db")

    async def large(self, path):
        """Put a copy of the large database there."""
        if not self._large.exists():
            await fill(self._large, self.scale.games, self.now)
        shutil.copy(self._large, path)
        os.sync()  # Or the first commits would wait for the copy to reach the disk.

    def run(self, measure):
        """Await `measure(inputs, folder)`, and leave no file or worker behind."""
        with TemporaryDirectory(dir=self._folder) as folder:
            try:
                return asyncio.run(measure(self, Path(folder)))
            finally:
                ENGINE.stop()
                FILES.stop()
