"""How long heavy work holds the event loop, and how long another game's move waits, against ten moves."""

import asyncio
import gc
from functools import partial
from statistics import median
from time import perf_counter

from benchmarks.chat.burdens import BURDENS
from benchmarks.chat.clubs import open_clubs
from benchmarks.chat.scenes import OPENING, computer
from benchmarks.chat.script import Script
from benchmarks.figures import Figure
from benchmarks.live.crowd import Crowd

TICK, BETWEEN_MOVES, IDLE_MOVES, MOST_MOVES = 0.001, 0.02, 30, 10


async def longest_hold(work):
    longest = 0
    while not work.done():
        before = perf_counter()
        await asyncio.sleep(TICK)
        longest = max(longest, perf_counter() - before - TICK)
    return longest


async def longest_wait(work, table):
    """Each from when the tap was due, so that a held event loop counts too."""
    longest = 0
    while not work.done():
        due = perf_counter() + BETWEEN_MOVES
        await asyncio.sleep(BETWEEN_MOVES)
        await table.move()
        longest = max(longest, perf_counter() - due)
    return longest


async def measure(inputs, folder):
    await inputs.large(folder / "games.db")
    async with open_clubs(folder / "games.db", inputs.now) as clubs:
        script, found = Script(clubs["Discord"]), []
        await computer(script, **OPENING)  # The engine's first start is measured with the engine.
        table = Crowd(clubs["Discord"].server, clubs["Telegram"].server).table("Discord")
        table.words["clock"] = "none"  # An outage would pause a quick game.
        clubs["Discord"].ignored = table.place
        await table.begin()
        gc.freeze()  # As the real bot does once it has started.
        ten_moves = 1000 * MOST_MOVES * median(filter(None, [await table.move() for _ in range(IDLE_MOVES)]))

        async def watch(name, burden):
            work = asyncio.ensure_future(burden)
            _, hold, wait = await asyncio.gather(work, longest_hold(work), longest_wait(work, table))
            figure = partial(Figure, against=ten_moves, unit="ms", at_most=1)
            found.append(figure(f"Event loop held by {name}, against ten moves", 1000 * hold))
            found.append(figure(f"A live move's wait during {name}, against ten moves", 1000 * wait))

        for burden in BURDENS:
            await burden(script, watch, inputs.scale)
    return found


def figures(inputs):
    return inputs.run(measure)
