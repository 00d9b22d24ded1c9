"""One process under all the moves that both platforms allow, and then under all that it can take."""

import asyncio
import gc
from contextlib import asynccontextmanager
from statistics import median, quantiles
from time import perf_counter
from unittest.mock import patch

from benchmarks.figures import Figure
from benchmarks.live.crowd import crowd_at
from tests.standins.telegram_chats import Chats

ALLOWED = {"Telegram": 30, "Discord": 50}
# Enough Telegram groups that their own limit, a message in 3.4 s, is not what holds them back.
TABLES, BUSY_TABLES = 120, 20
IDLE_RATE = 5


async def _steadily(tables, rate, seconds):
    """Taps come on time whether or not the last were answered, so a backlog shows as delay."""
    start, taps = perf_counter(), []
    for number in range(round(rate * seconds)):
        await asyncio.sleep(start + number / rate - perf_counter())
        if number >= len(tables):
            await taps[number - len(tables)]
        taps.append(asyncio.create_task(tables[number % len(tables)].move()))
    return [1000 * took for took in await asyncio.gather(*taps) if took]


async def _flat_out(crowd, tables, seconds):
    """Boards a second on each platform, when every player taps as soon as the board comes."""

    async def play(table):
        while perf_counter() < start + seconds * 1.25:
            await table.move()

    start, playing = perf_counter(), asyncio.gather(*map(play, tables))
    await asyncio.sleep(seconds / 4)  # What was saved up is spent first.
    before, start_of_count = dict(crowd.messages), perf_counter()
    await asyncio.sleep(seconds)
    counted = perf_counter() - start_of_count
    rates = {platform: (crowd.messages[platform] - count) / counted for platform, count in before.items()}
    await playing
    return rates


@asynccontextmanager
async def _seated(inputs, folder, **options):
    folder.mkdir()
    await inputs.large(folder / "games.db")
    async with crowd_at(folder, **options) as crowd:
        tables = {platform: await crowd.seat(platform, TABLES) for platform in ALLOWED}
        gc.disable()  # A pause of the stand-ins' would be laid at the bot's door.
        try:
            yield crowd, tables
        finally:
            gc.enable()


async def measure(inputs, folder):
    seconds, figures = 6 * inputs.scale.rounds, []
    async with _seated(inputs, folder / "limited") as (crowd, tables):
        steady = asyncio.create_task(_steadily(tables["Discord"], ALLOWED["Discord"], seconds * 1.25))
        rates = await _flat_out(crowd, tables["Telegram"], seconds)
        await steady
        assert not crowd.servers["Telegram"].floods
    for platform, allowed in ALLOWED.items():
        name = f"Boards sent on {platform} with both at their limit, against that limit"
        figures.append(Figure(name, rates[platform], allowed, "a second", at_least=0.95))

    # With the limits lifted, no part of a delay is a wait that the platform asked for.
    with patch.object(Chats, "_spend", lambda *_: None):
        async with _seated(inputs, folder / "lifted", launcher="benchmarks.live.unlimited") as (
            crowd,
            tables,
        ):
            idle = {name: median(await _steadily(tables[name], IDLE_RATE, seconds / 3)) for name in ALLOWED}
            delays = await asyncio.gather(
                *(_steadily(tables[name], ALLOWED[name], seconds) for name in ALLOWED)
            )
            busy = [table for seated in tables.values() for table in seated[:BUSY_TABLES]]
            ceiling = sum((await _flat_out(crowd, busy, seconds / 2)).values())
    for platform, taken in zip(ALLOWED, delays, strict=True):
        name = f"99th percentile of the delay on {platform} under that load, against the idle median"
        figures.append(Figure(name, quantiles(taken, n=100)[-1], idle[platform], "ms", at_most=10))
    name = "The ceiling with the limits lifted, against both limits"
    return [*figures, Figure(name, ceiling, sum(ALLOWED.values()), "a second", at_least=1)]


def figures(inputs):
    return inputs.run(measure)
