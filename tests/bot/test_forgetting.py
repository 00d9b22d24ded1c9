"""/forget leaves the bulk of its work to a task."""

import pytest

from bot.tasks import TaskRunner
from storage import forgetting
from tests.rooms.private import slow_games, whisper
from tests.rooms.table import ADA, BOLA, Table
from tests.rooms.telegram import open_room


@pytest.fixture
async def table(tmp_path):
    async with open_room(tmp_path / "games.db") as room:
        yield Table(room, tmp_path / "games.db")


async def test_it_is_finished_after_a_restart_and_spares_the_games_of_one_who_has_come_back(
    table, monkeypatch
):
    monkeypatch.setattr(forgetting, "ROWS_AT_A_TIME", 1)
    await slow_games(table, 2)
    await table.tap("16-21", "32-28")
    await whisper(table, ADA, "/next")
    with monkeypatch.context() as patch:
        patch.setattr(TaskRunner, "start", lambda *_: None)
        await table.press(ADA, "Yes, forget me", (await whisper(table, ADA, "/forget"))[-1])
        assert "Bola" not in (await whisper(table, ADA, "/history")).text
        assert table.rows("SELECT * FROM boards WHERE chat LIKE '%@%'") == []
        await table.begin(clock="3d")
        await whisper(table, ADA, "/next")
        await whisper(table, ADA, "16-21")
    assert table.rows("SELECT kind FROM tasks") == [("FinishForgetting",)]
    await table.restart(1)
    await table.wait(5)
    for query in (
        "game_id FROM boards WHERE chat LIKE '%@%'",
        "game_id FROM messages WHERE chat LIKE '%@%'",
        "id FROM games WHERE white_chat || black_chat LIKE '%telegram::@%'",
    ):
        assert table.rows(f"SELECT DISTINCT {query}") == [(3,)]
    assert table.rows("SELECT status FROM games ORDER BY id") == [("over",), ("over",), ("playing",)]
    for kept in ("results", "tallies", "ratings", "rankings"):
        assert table.rows(f"SELECT DISTINCT name FROM {kept} JOIN players p ON p.id = player_id") == [(BOLA,)]
    assert table.rows("SELECT * FROM tasks") == []


async def test_a_challenge_no_longer_names_them(table):
    table.room.telegram.user(ADA)["username"] = "ada_o"
    await table.type(BOLA, "/play @ada_o 3d", None)
    assert table.rows("SELECT invited_username FROM games") == [("ada_o",)]
    await table.press(ADA, "Yes, forget me", (await table.command(ADA, "forget"))[-1])
    assert table.rows("SELECT invited_username FROM games") == [("?",)]
