import pytest

from bot.replaying import each_stage
from storage import games, schema
from storage.database import open_database
from tests.databases import needs_sqlite, rows_at
from tests.rooms.table import ADA, BOLA, Table
from tests.rooms.telegram import open_room
from tests.storage.samples import FOLDER, open_sample

pytestmark = needs_sqlite


@pytest.mark.parametrize("name", sorted(file.stem for file in FOLDER.iterdir()))
async def test_a_database_of_every_released_format_opens_and_plays_on(tmp_path, name):
    file = open_sample(name, tmp_path)
    async with open_database(f"sqlite:///{file}") as database:
        for game_id in (1, 2, 3):
            record = await database.read(lambda db, game_id=game_id: games.load(db, game_id))
            stages = await database.read(lambda db, record=record: each_stage(db, record))
            assert stages[-1].position == record.game.position
    async with open_room(file) as room:
        table = Table(room, file)
        for person in (BOLA, ADA):  # In the order that gave them their ids.
            room.telegram.user(person)
        room.time.moment += 3600
        room.telegram.update_ids = iter(range(900_000, 10**6))
        assert "Bola huffed the piece on 46" in (await table.command(BOLA, "huff", game=3)).text


async def test_a_file_is_backed_up_before_it_is_migrated(tmp_path):
    file = open_sample("0001", tmp_path)
    async with open_database(f"sqlite:///{file}"):
        pass
    paths = tmp_path / "sample.db.format-0001", file
    formats = [rows_at(f"sqlite:///{path}", "SELECT * FROM alembic_version") for path in paths]
    assert formats == [[("0001",)], [(schema.NEWEST,)]]
    before, after = (rows_at(f"sqlite:///{path}", "SELECT id, state, deadline FROM games") for path in paths)
    assert before == after


async def test_an_upgrade_marks_open_games_boards_and_drops_events_that_name_people(tmp_path):
    url = f"sqlite:///{open_sample('0001', tmp_path)}"
    rows_at(url, "INSERT INTO events VALUES ('discord', '7:8:🤝', 0), ('discord', '9', 0)")
    async with open_database(url):
        pass
    marks = rows_at(
        url, "SELECT DISTINCT status, open FROM boards JOIN games ON id = game_id ORDER BY status"
    )
    assert marks == [("challenge", 1), ("over", 0), ("playing", 1)]
    assert rows_at(url, "SELECT id FROM events WHERE platform = 'discord'") == [("9",)]
