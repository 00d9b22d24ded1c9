"""A move against its floor, on a new database and a large one."""

import asyncio
import gc
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from benchmarks.live.crowd import FULL_OF_KINGS, OPENING, crowd_at

PLATFORMS = ("Telegram", "Discord")
POSITIONS = {"an opening": OPENING, "a board full of kings": FULL_OF_KINGS}
TABLES, WARM_UP = 8, 3
# A Telegram group earns a message every 3.4 s, and no wait for that may be timed.
ROUND_SECONDS, PAUSE = 3.5, 0.03


async def _seat_at_floor(crowd, platform, fen):
    tables = [crowd.table(platform) for _ in range(TABLES)]
    for table in tables:
        if platform == "Discord":
            tap = {"component_type": 2, "custom_id": fen}
            await table.answer_to(partial(crowd.servers[platform].interact, "A", 3, tap, table.place))
        else:
            table.words = {"fen": fen}
            await table.answer_to(table.challenge)
    return tables


async def measure(inputs, folder):
    """Seconds by platform, position and program. The programs take turns, move by move."""
    folders = {name: Path(folder, name) for name in ("floor", "new", "large")}
    for path in folders.values():
        path.mkdir()
    await inputs.large(folders["large"] / "games.db")
    async with AsyncExitStack() as stack:
        crowds = {
            "floor": await stack.enter_async_context(crowd_at(folders["floor"], "benchmarks.live.floor"))
        }
        for name in ("new", "large"):
            crowds[name] = await stack.enter_async_context(crowd_at(folders[name]))
        tables = {
            (platform, position, name): await (
                _seat_at_floor(crowd, platform, fen) if name == "floor" else crowd.seat(platform, TABLES, fen)
            )
            for platform in PLATFORMS
            for position, fen in POSITIONS.items()
            for name, crowd in crowds.items()
        }
        await asyncio.sleep(3 * ROUND_SECONDS)
        gc.disable()
        times = defaultdict(list)
        with (folders["floor"] / "floor.log").open() as floor_log:
            for round in range(-WARM_UP, 3 * inputs.scale.rounds):
                ends = time.monotonic() + ROUND_SECONDS
                for number in range(TABLES):
                    for case, seated in tables.items():
                        took = await seated[number].move()
                        await asyncio.sleep(PAUSE)
                        while case[2] == "floor" and not (line := floor_log.readline()):  # noqa: ASYNC110
                            await asyncio.sleep(PAUSE)
                        parts = [*map(float, line.split()[1:])] if case[2] == "floor" else [took]
                        if round >= 0 and took:
                            times[case].append(parts)
                await asyncio.sleep(ends - time.monotonic())
        gc.enable()
    return {case: [median(part) for part in zip(*samples, strict=True)] for case, samples in times.items()}


def figures(inputs):
    medians = inputs.run(measure)
    for platform in PLATFORMS:
        for position in POSITIONS:
            floor, new, many = (1000 * sum(medians[platform, position, n]) for n in ("floor", "new", "large"))
            yield Figure(f"A move on {platform}, {position}, against the floor", new, floor, "ms", at_most=2)
            yield Figure("The same, large database against new", many, new, "ms", at_most=1.2)
