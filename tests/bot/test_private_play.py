"""Slow games between a Telegram group and its players' private chats."""

import sqlite3
from contextlib import closing

import pytest

from tests.rooms.private import choose, in_private, whisper
from tests.rooms.table import ADA, BOLA, Table
from tests.rooms.telegram import open_room


@pytest.fixture
async def table(tmp_path):
    async with open_room(tmp_path / "games.db") as room:
        yield Table(room, tmp_path / "games.db")


async def test_private_commands_answer_a_group_with_a_link(table):
    await table.begin(clock="3d")
    for name in ("games", "next", "plan", "invite"):
        assert f"?start={name}" in (await table.command(ADA, name)).text
    assert "#1 Nigerian v Bola: your move" in (await whisper(table, ADA, "/start games")).text


async def test_games_are_played_through_in_private_while_the_group_follows(table):
    for clock in ("7d", "3d", "14d"):
        await table.begin(clock=clock)
    await table.tap("16-21")
    listed = (await whisper(table, ADA, "/games")).text
    assert [line.split()[1] for line in listed.splitlines()[1:]] == ["#2", "#1", "#3"]
    assert "game #2" in (await whisper(table, ADA, "/next")).text
    moved = await whisper(table, ADA, "17-22")
    assert sum("Ada 17-22" in seen.text for seen in moved) == 2
    assert "game #1" in (await table.press(ADA, "Next game", in_private(table, ADA, moved)[-1])).text
    await whisper(table, ADA, "18-23")
    assert table.actions == ["18-23", "17-22", "16-21"]
    assert "No game is waiting" in (await whisper(table, ADA, "/next")).text


async def test_turns_come_in_one_digest_after_quiet_hours(table):
    await choose(table, BOLA, "Quiet hours", "00–09")  # It is just past eight.
    for _ in range(2):
        await table.begin(clock="3d")
        assert not (await table.tap("16-21")).pings
    assert not await table.wait(50 * 60)
    (digest,) = await table.wait(20 * 60)
    assert in_private(table, BOLA, [digest]).text.count("your move") == 2


async def test_with_private_messages_closed_the_group_mentions_once_and_warns_once(table):
    await table.begin(clock="1h")
    await table.tap("16-21", "32-28")
    assert (await table.wait(10 * 60)).pings == [ADA]
    warning = await table.wait(45 * 60)
    assert (warning.pings, "⏰" in warning.text) == ([ADA], True)


async def test_a_plan_is_checked_and_then_played_at_once(table):
    await table.begin(clock="3d")
    await table.tap("19-23")
    await table.refuses("because of 23-28", whisper(table, ADA, "/plan if 32-28, then 23-28"))
    await table.refuses("their move, then yours", whisper(table, ADA, "/plan 32-28"))
    await whisper(table, ADA, "/plan if 31-26 then 20-25")
    listed = await whisper(table, ADA, "/plan If 32-28, then 23x32; if 37x28 then 18-22")
    assert "· if 31-26 then 20-25\n· or if 32-28 then 23x32, then if 37x28 then 18-22" in listed.text
    assert "Ada had planned the reply to 32-28" in (await table.tap("32-28")).text
    await table.tap("38x27")
    assert table.actions == ["19-23", "32-28", "23x32", "38x27"]
    assert "No plan" in (await whisper(table, ADA, "/plan")).text


async def test_no_plan_answers_a_move_that_offers_a_huff(table):
    await table.begin(clock="3d", fen="W:WK46,35:B5,28")
    await table.refuses("you could huff", whisper(table, BOLA, "/plan 35-30 5-10"))


async def test_a_slow_move_can_wait_for_a_confirmation(table):
    await choose(table, ADA, "Confirm moves", "Yes")
    await table.begin(clock="3d")
    question = await table.refuses("Play 16-21", table.tap("16-21"))
    await table.press(ADA, "Confirm", question.with_button("Confirm"))
    assert table.actions == ["16-21"]


async def test_a_code_works_once(table):
    invitation = (await whisper(table, ADA, "/invite english first")).text
    code = invitation.partition("/join ")[2].split()[0]
    await table.refuses("opens no challenge", table.command(BOLA, "join", code="ABCDEFGHJKLM"))
    await table.refuses("your own challenge", table.command(ADA, "join", code=code))
    started = await table.command(BOLA, "join", code=code.lower())
    assert sum(seen.picture for seen in started) == 2
    await table.refuses("opens no challenge", table.command("Chidi", "join", code=code))


async def test_only_an_admin_sets_a_groups_defaults(table):
    table.room.group.admins.append(table.room.telegram.user(ADA))
    menu = (await table.command(ADA, "settings"))[-1]
    await table.refuses("Only an admin", table.press(BOLA, "Variant", menu))
    for setting, value in (("Variant", "Turkish"), ("Board", "Text"), ("Clock", "5+3")):
        await table.press(ADA, value, (await table.press(ADA, setting, menu))[-1])
    await table.begin()
    assert ("Turkish" in table.board.text, "5:00" in table.board.text, table.board.picture) == (
        True,
        True,
        False,
    )


async def test_a_flood_of_commands_is_refused_once(table):
    telegram = table.room.telegram
    for number in range(40):
        telegram.say(telegram.user(ADA), table.room.group, f"/play {10 + number}s")
    await table.settle()
    assert table.rows("SELECT count(*) FROM games") == [(20,)]


async def test_a_forgotten_id_is_nowhere_in_the_database(table, tmp_path):
    await choose(table, ADA, "Theme", "Wood")
    await table.begin(clock="3d")
    await whisper(table, ADA, "/next")
    await whisper(table, ADA, "16-21")
    await table.press(ADA, "Yes, forget me", (await whisper(table, ADA, "/forget"))[-1])
    with closing(sqlite3.connect(tmp_path / "games.db")) as db:
        dump = "\n".join(db.iterdump())
    assert str(table.room.telegram.user(ADA)["id"]) not in dump
    assert ADA not in dump


async def test_a_board_that_comes_unasked_does_not_catch_a_move_meant_for_another(table):
    for clock in ("3d", "7d"):
        await table.begin(clock=clock)
    await whisper(table, ADA, "/next")
    await whisper(table, ADA, "16-21")
    await whisper(table, ADA, "/next")
    await table.command(BOLA, "move", game=1, move="32-28")
    await table.refuses("Which game", whisper(table, ADA, "20-24"))


async def test_whoever_comes_back_from_a_vacation_is_told_what_waits(table):
    await whisper(table, ADA, "/start")
    await table.begin(clock="3d")
    await table.wait(60)
    await whisper(table, ADA, "/vacation 2")
    assert not await table.wait(15 * 60)
    assert "Waiting for you" in (await whisper(table, ADA, "/vacation off")).text


async def test_a_confirmation_is_not_shown_to_the_opponent(table):
    await choose(table, ADA, "Confirm moves", "Yes")
    await table.begin(clock="3d")
    news = await table.tap("16-21")
    assert [seen.text for seen in news if "16-21" in seen.text] == [in_private(table, ADA, news).text]


async def test_a_plan_waits_while_a_draw_is_offered(table):
    await table.begin(clock="3d")
    await table.tap("16-21")
    await whisper(table, ADA, "/plan 32-28 11-16")
    await table.command(BOLA, "draw")
    news = await table.command(BOLA, "move", move="32-28")
    assert table.actions == ["16-21", "32-28"]
    assert (
        [seen.text for seen in news if "planned 11-16" in seen.text]
        == [seen.text for seen in in_private(table, ADA, news) if "offered a draw" in seen.text]
        != []
    )


async def test_a_bare_plan_lists_those_of_every_game(table):
    for _ in range(2):
        await table.begin(clock="3d")
        await table.tap("16-21")
    assert "No plans" in (await whisper(table, ADA, "/plan")).text
    await whisper(table, ADA, "/plan #2 if 32-28 then 11-16, or if 34-30 then 20-24")
    assert "· #2: if 32-28 then 11-16, and 1 more" in (await whisper(table, ADA, "/plan")).text
