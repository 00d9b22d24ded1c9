import pytest

from bot.floods import MOST_A_MINUTE, FloodGate
from bot.request import Command, Request
from storage.errors import DatabaseFailure
from storage.values import Chat, Person
from tests.databases import needs_sqlite
from tests.rooms.telegram import open_room


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path / "games.db") as room:
        yield room


def from_ada(room, event_id, name):
    ada = Person("telegram", str(room.telegram.user("Ada")["id"]), "Ada")
    return Request(event_id, ada, Chat("telegram", str(room.group.id)), room.time.now(), Command(name))


@needs_sqlite
async def test_a_command_delivered_again_and_again_while_the_database_fails_is_not_lost(room):
    def refuse_writes(refused):
        return room.service._database.read(lambda db: db.exec_driver_sql(f"PRAGMA query_only={refused}"))

    request = from_ada(room, "once", "play")
    await refuse_writes(True)
    for _ in range(MOST_A_MINUTE + 5):
        with pytest.raises(DatabaseFailure):
            await room.service.handle(request)
    await refuse_writes(False)
    await room.service.handle(request)
    assert ["Accept" in seen.buttons for seen in await room.settle()] == [True]


async def test_a_flood_counts_each_command_once_and_ends_with_the_minute(room):
    gate, requests = FloodGate(), [from_ada(room, str(number), "fen") for number in range(MOST_A_MINUTE + 3)]
    for _ in range(2):
        assert [gate.excess(request, 0) for request in requests] == [0] * MOST_A_MINUTE + [1, 2, 2]
    assert gate.excess(requests[-1], 60) == 0
