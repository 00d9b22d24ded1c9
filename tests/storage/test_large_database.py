"""The benchmark in small, counting SQLite's steps where it measures time."""

from sqlalchemy import event

from benchmarks.large_database import BUSY_CHAT, MOST_RATIO, REGULAR, bot_with
from benchmarks.population import person
from benchmarks.stored_games import fill
from bot.request import Press, Request
from storage import finding, forgetting
from storage.records import Status
from tests.databases import rows_at

NOW = 1_800_000_000.0


async def count_steps(database):
    steps = []
    await database.read(
        lambda db: db.connection.driver_connection.set_progress_handler(lambda: steps.append(1), 1)
    )
    return steps


async def steps_taken(count, folder):
    taken = {}
    await fill(path := folder / f"{count}.db", count, NOW)
    async with bot_with(path, NOW) as bot:
        await bot.service.caught_up(bot.time.now())
        steps = await count_steps(bot.database)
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


async def test_a_chats_finished_games_are_not_searched_for_one_in_play(tmp_path):
    await fill(path := tmp_path / "games.db", 3000, NOW)
    rows_at(f"sqlite:///{path}", "DELETE FROM boards WHERE open")
    async with bot_with(path, NOW) as bot:
        steps = await count_steps(bot.database)
        assert await bot.database.read(lambda db: finding.last_shown(db, BUSY_CHAT, Status.PLAYING)) == []
        assert len(steps) < 100


async def test_a_regulars_past_is_erased_a_little_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(forgetting, "ROWS_AT_A_TIME", 5)
    await fill(path := tmp_path / "games.db", 3000, NOW)
    async with bot_with(path, NOW) as bot:
        statements = []
        await bot.database.read(
            lambda db: event.listen(
                db,
                "after_cursor_execute",
                lambda _, cursor, sql, *__: statements.append((sql, cursor.rowcount)),
            )
        )
        await bot.service.handle(Request("1", person(REGULAR), BUSY_CHAT, NOW, Press(f"forget:{REGULAR}:1")))
        await bot.check("erased")
    for start in ("DELETE FROM results", "DELETE FROM tallies", "UPDATE games SET white_chat"):
        assert max(rows for sql, rows in statements if sql.startswith(start)) == 5
    for rows in (
        f"results WHERE player_id = {REGULAR}",
        f"games WHERE white_id = {REGULAR} AND white_chat NOT LIKE 'former:%'",
    ):
        assert rows_at(f"sqlite:///{path}", f"SELECT * FROM {rows}") == []
