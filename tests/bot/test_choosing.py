"""What typed words do, and in which game."""

import pytest

from tests.rooms.private import age_notices, in_private, slow_games, tournament_game, whisper
from tests.rooms.table import ADA, BOLA, ONLOOKER, Table
from tests.rooms.telegram import open_room


@pytest.fixture
async def table(tmp_path):
    async with open_room(tmp_path / "games.db") as room:
        yield Table(room, tmp_path / "games.db")


async def test_a_reply_to_anything_but_a_game_is_not_played_unasked(table):
    await table.begin()
    for name in ("rules", "puzzle"):
        other = (await table.command(ONLOOKER, name))[-1]
        question = await table.refuses("Which game", table.type(ADA, "16-21", other))
    await table.press(ADA, "#1 v Bola", question[-1])
    assert table.actions == ["16-21"]


async def test_after_a_digest_a_bare_move_is_offered_the_games_that_wait(table):
    await slow_games(table, 3)
    await table.command(ADA, "move", game=3, move="16-21")
    await whisper(table, ADA, "/board #3")
    age_notices(table)
    assert "Waiting for you" in (await table.wait(1)).text
    question = await table.refuses("/move #1 17-22", whisper(table, ADA, "17-22"))
    assert list(question[-1].buttons) == ["#1 v Bola", "#2 v Bola"]


async def test_a_notice_of_one_game_is_its_board_and_takes_the_next_move(table):
    await slow_games(table, 2)
    await whisper(table, ADA, "/next")
    await whisper(table, ADA, "16-21")
    age_notices(table)
    (notice,) = in_private(table, ADA, await table.wait(1))
    assert ("game #2" in notice.text, "17-22" in notice.buttons) == (True, True)
    await whisper(table, ADA, "17-22")
    assert table.rows("SELECT game_id, text FROM actions ORDER BY game_id") == [(1, "16-21"), (2, "17-22")]


async def test_of_two_boards_that_came_unasked_neither_takes_a_bare_move(table):
    await slow_games(table, 2)
    for game in (1, 2):
        await whisper(table, ADA, f"/move #{game} 16-21")
    for game in (1, 2):
        await table.command(BOLA, "move", game=game, move="32-28")
    await table.refuses("Which game", whisper(table, ADA, "11-16"))


async def test_a_board_that_the_opponent_calls_up_does_not_choose_the_game(table):
    await slow_games(table, 2)
    await table.command(BOLA, "board", game=1)
    await table.refuses("Which game", table.command(ADA, "move", move="16-21"))
    await table.refuses("not your turn in any", table.command(BOLA, "move", move="32-28"))


async def test_clear_words_are_played_doubtful_ones_asked_about_and_chatter_ignored(table):
    await table.begin(variant="english")
    for who, chatter in ((ADA, "10-15 minutes"), (ADA, "2-0 to me"), (BOLA, "10-15 oya"), (ADA, "🔥")):
        assert not await table.type(who, chatter, table.board)
    question = await table.refuses("Did you mean to play 10-15", table.type(ADA, "10-15 oya", table.board))
    await table.press(ADA, "10-15", question[-1])
    await table.type(BOLA, "21-17 👍🏾😂", table.board)
    await table.type(ADA, "9_13", table.board)
    assert table.actions == ["10-15", "21-17", "9-13"]


async def test_a_huff_can_be_typed_in_reply(table):
    for words in ("huff", "Huff 41!", "h41", "🔥"):
        await table.begin(fen="W:WK46,35:B5,28", clock="3d")
        await table.tap("46-41")
        assert not await table.type(ONLOOKER, words, table.board)
        await table.type(BOLA, words, table.board)
    assert table.actions == ["46-41", "h41"] * 4


async def test_a_second_tap_before_the_board_has_changed_is_told_that_the_move_is_in(table):
    await table.begin()
    telegram = table.room.telegram
    for _ in range(2):
        telegram.press(telegram.user(ADA), table.board, "16-21")
    assert "Your move 16-21 is in" in (await table.settle()).text
    assert table.actions == ["16-21"]


async def test_an_admin_is_asked_which_game_to_stop(table):
    table.room.group.admins.append(table.room.telegram.user(ONLOOKER))
    await table.begin()
    (question,) = await table.refuses("Which game", table.command(ONLOOKER, "abort"))
    assert "an admin stopped" in (await table.press(ONLOOKER, next(iter(question.buttons)), question)).text


async def test_an_onlooker_can_choose_which_game_to_watch(table):
    await slow_games(table, 2)
    (question,) = await table.refuses("Which game", table.command(ONLOOKER, "board"))
    await table.command("Dayo", "start")  # Someone else is stored first.
    assert "game #1" in (await table.press(ONLOOKER, list(question.buttons)[-1], question)).text


async def test_a_board_that_comes_unasked_does_not_catch_a_move_meant_for_a_puzzle(table):
    await slow_games(table, 1)
    await whisper(table, ADA, "16-21")
    await whisper(table, ADA, "/puzzle")
    await table.command(BOLA, "move", move="32-28")
    (question,) = await table.refuses("puzzle, or for a game", whisper(table, ADA, "11-16"))
    await table.press(ADA, "#1 v Bola", question)
    await table.command(BOLA, "move", move="37-32")
    await whisper(table, ADA, "7-11")
    assert table.actions == ["16-21", "32-28", "11-16", "37-32", "7-11"]


async def test_after_an_import_a_bare_move_is_for_the_puzzle_only_if_they_say_so(table):
    await slow_games(table, 1)
    await whisper(table, ADA, "/puzzle")
    answer = table.rows("SELECT puzzle FROM attempts")[0][0].split()[2]
    await table.wait(2)
    await whisper(table, ADA, "/import international 1. 32-28 19-23")
    (question,) = await table.refuses("puzzle, or for a game", whisper(table, ADA, answer))
    assert "is right" in (await table.press(ADA, "The puzzle", question)).text


async def test_a_game_that_a_round_went_on_to_is_not_assumed(table):
    await slow_games(table, 3)
    shown = await table.press(ADA, "16-21", (await whisper(table, ADA, "/next"))[-1])
    assert "game #2" in in_private(table, ADA, shown)[-1].text
    for words in ("/draw", "/resign", "/plan 32-28 11-16", "17-22"):
        await table.refuses("Which game", whisper(table, ADA, words))
    await table.refuses("your turn in game #2", whisper(table, ADA, "/plan #2 32-28 11-16"))


async def test_a_tournaments_chat_says_where_ones_game_is(table):
    for who in (ADA, BOLA):
        await whisper(table, who, "/start")
    await tournament_game(table)
    await table.refuses("game #1 is in our private chat", table.command(ADA, "resign"))
    await table.refuses("no game going here", table.command(ONLOOKER, "resign"))
