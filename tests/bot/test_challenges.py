"""Challenges, first words and settings, in a Telegram group."""

import pytest

from tests.rooms.private import slow_games, whisper
from tests.rooms.table import ADA, BOLA, ONLOOKER, Table
from tests.rooms.telegram import open_room


@pytest.fixture
async def table(tmp_path):
    async with open_room(tmp_path / "games.db") as room:
        yield Table(room, tmp_path / "games.db")


async def test_the_same_challenge_comes_back_and_quick_ones_go_when_a_quick_game_begins(table):
    for clock in ("30s", "3d", "1m", "30s"):
        challenge = (await table.command(ADA, "play", clock=clock)).with_button("Accept")
    await table.press(BOLA, "Accept", challenge)
    assert table.rows("SELECT time_control, status FROM games ORDER BY id") == [
        ("30s", "playing"),
        ("3d", "challenge"),
        ("1m", "cancelled"),
    ]


async def test_a_resignation_before_both_have_moved_is_not_rated_but_its_rematch_is(table):
    await table.begin()
    ended = await table.press(ADA, "Yes, resign", (await table.tap("Resign"))[-1])
    assert ("Bola wins" in ended.text, "Ratings" in ended.text) == (True, False)
    assert ", rated." in (await table.press(ADA, "Rematch", table.board)).text


async def test_namesakes_are_told_apart_by_their_sides(table):
    await table.begin()
    await table.tap("16-21", "32-28")
    table.rows("UPDATE players SET name = 'Ada'")
    assert "▶ Ada (Dark) to move" in (await table.command(ONLOOKER, "board")).text
    assert "Ada (Light) wins: Ada (Dark) ran out of time" in (await table.wait(40)).text


async def test_a_newcomers_guesses_are_pointed_the_right_way(table):
    assert "/board text" in (await table.command(ADA, "start", code="true")).text
    for code in ("", "T1"):
        await table.refuses("/tournament join", table.command(ADA, "join", code=code))
    await table.refuses("as a reply to their message", table.command(ADA, "play", variant="Tunde"))


async def test_a_time_zone_is_echoed_with_its_time_and_a_group_has_its_own(table):
    assert "UTC+1, where it is 09:00" in (await whisper(table, ADA, "/settings GMT+1")).text
    await table.refuses("Only an admin", table.command(BOLA, "settings", zone="group Abuja"))
    table.room.group.admins.append(table.room.telegram.user(ADA))
    (menu,) = await table.command(ADA, "settings", zone="group Abuja")
    assert "Time zone: Lagos" in menu.text
    places = (await table.press(ADA, "Where to play", menu))[-1]
    assert "Where to play: here" in (await table.press(ADA, "Here", places)).text
    telegram, group = table.room.telegram, table.room.group
    telegram.say(telegram.user(BOLA), group, "/play", topic=telegram.open_topic(telegram.user(ADA), group))
    assert (await table.room.settle())[-1].text.endswith("Please use: the main chat")


async def test_branches_and_sequences_of_a_plan_cannot_be_mistaken(table):
    await slow_games(table, 1)
    await table.tap("16-21")
    first, second = "if 32-28 then 11-16", "if 34-30 then 20-24"
    await table.refuses("two ways", whisper(table, ADA, f"/plan {first}; {second}"))
    assert f"· {first}\n· or {second}" in (await whisper(table, ADA, f"/plan {first}, or {second}")).text
    await whisper(table, ADA, f"/plan {first}, then {second}")
    assert f"{first}, then {second}" in (await whisper(table, ADA, f"/plan {first}")).text
    assert f"No longer: {first}, then" in (await whisper(table, ADA, "/plan if 32-28 then 20-25")).text


async def test_the_example_of_a_plan_can_be_set(table):
    await table.begin(variant="russian")
    await table.tap(next(iter(table.board.buttons)))
    example = (await whisper(table, ADA, "/plan")).text.partition("like this: ")[2]
    assert "Your plans" in (await whisper(table, ADA, example)).text
