"""The benchmark in small, counting SQLite's steps where it measures time."""

from benchmarks.large_database import MOST_RATIO, bot_with
from benchmarks.stored_games import fill

NOW = 1_800_000_000.0


async def steps_taken(count, folder):
    steps, taken = [], {}
    await fill(path := folder / f"{count}.db", count, NOW)
    async with bot_with(path, NOW) as bot:
        await bot.service.caught_up(bot.time.now())
        await bot.database.read(
            lambda db: db.connection.driver_connection.set_progress_handler(lambda: steps.append(1), 1)
        )
        async for name, call, words in bot.cases():
            steps.clear()
            await call()
            await bot.check(words)
            taken[name] = len(steps)
    return taken


async def test_five_times_the_games_take_no_more_work(tmp_path):
    few, many = [await steps_taken(count, tmp_path) for count in (3000, 15_000)]
    assert all(few.values())
    assert {name: (few[name], many[name]) for name in few if many[name] > few[name] * MOST_RATIO} == {}
