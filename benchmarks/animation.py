"""The size of a 100-ply animation."""

from benchmarks.figures import Figure
from benchmarks.random_games import random_record
from rules.variants import VARIANTS
from tests.rooms.terminal import open_room

PLIES, MOST_KILOBYTES = 100, 1000


async def measure(inputs, folder):
    sizes = {}
    async with open_room(folder / "games.db") as room:
        for name in ("nigerian", "international", "english", "turkish"):
            await room.command("Ada", "import", file=("a.pdn", random_record(VARIANTS[name], PLIES)))
            *_, seen = await room.command("Ada", "gif")
            sizes[name] = len(seen.file.data) / 1000
    return sizes


def figures(inputs):
    for name, size in inputs.run(measure).items():
        yield Figure(f"{PLIES} plies of {name} animated, against 1 MB", size, MOST_KILOBYTES, "KB", at_most=1)
