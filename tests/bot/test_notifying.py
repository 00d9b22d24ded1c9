"""Nobody loses for not being told, and nobody is woken for nothing."""

import pytest

from tests.rooms.private import age_notices, choose, in_private, slow_games, tournament_game, whisper
from tests.rooms.table import ADA, BOLA, ONLOOKER, Table
from tests.rooms.telegram import open_room


@pytest.fixture
async def table(tmp_path):
    async with open_room(tmp_path / "games.db") as room:
        yield Table(room, tmp_path / "games.db")


def sounds(table, who, since):
    """The new messages in their private chat that were not sent in silence."""
    telegram = table.room.telegram
    return [
        call
        for call in telegram.calls[since:]
        if call.method in ("sendMessage", "sendPhoto")
        and int(call.fields["chat_id"]) == telegram.user(who)["id"]
        and not call.fields.get("disable_notification")
    ]


async def test_an_expiring_challenge_does_not_end_a_vacations_peace(table):
    await slow_games(table, 1)
    await whisper(table, ADA, "/vacation 20")
    await table.command(ONLOOKER, "play", opponent=ADA, clock="3d")
    table.rows("UPDATE games SET deadline = created_at + 1800 WHERE id = 2")
    age_notices(table)
    assert not await table.wait(1)
    assert "#1 Nigerian v Bola: your move" in (await whisper(table, ADA, "/vacation off")).text


async def test_a_result_on_vacation_is_told_on_return(table):
    await slow_games(table, 1)
    await whisper(table, ADA, "/vacation 2")
    question = await table.command(BOLA, "resign")
    assert not (await table.press(BOLA, "Yes, resign", question[-1])).pings
    age_notices(table)
    assert not await table.wait(1)
    assert (
        "Ada wins: Bola resigned" in in_private(table, ADA, await whisper(table, ADA, "/vacation off")).text
    )


async def test_a_game_played_in_private_ends_with_one_sound(table):
    await slow_games(table, 1)
    await whisper(table, ADA, "/move 16-21")
    since = len(table.room.telegram.calls)
    table.age_deadlines(4 * 86400)
    assert (await table.wait(1)).pings == [BOLA]
    age_notices(table)
    await table.wait(1)
    assert len(sounds(table, ADA, since)) == 1


async def test_quiet_hours_hold_for_a_declined_draw_and_a_takeback(table):
    await choose(table, ADA, "Quiet hours", "00–09")
    await table.begin(clock="3d", rating="casual")
    await table.tap("16-21", "32-28")
    offer = (await whisper(table, ADA, "/draw")).with_button("Decline draw")
    since = len(table.room.telegram.calls)
    assert "declined" in in_private(table, ADA, await table.press(BOLA, "Decline draw", offer)).text
    assert "take back 32-28" in in_private(table, ADA, await table.command(BOLA, "takeback")).text
    assert not sounds(table, ADA, since)
    assert (ADA, "takeback") in table.rows("SELECT name, kind FROM notices JOIN players ON id = player_id")


async def test_a_planned_reply_disturbs_nobody(table):
    await slow_games(table, 1)
    await whisper(table, ADA, "16-21")
    await whisper(table, ADA, "/plan 32-28 11-16")
    table.rows("UPDATE boards SET shown_at = shown_at - 600")
    since = len(table.room.telegram.calls)
    news = await table.command(BOLA, "move", move="32-28")
    assert (table.actions[-1], news.pings, sounds(table, ADA, since)) == ("11-16", [], [])


async def test_with_private_messages_closed_a_notice_leads_to_the_move(table):
    for clock in ("3d", "4d"):
        await table.begin(clock=clock)
    table.rows("UPDATE players SET private_open = false")
    table.rows("UPDATE notices SET pinged = false")
    age_notices(table)
    await table.press(ADA, "Next game", (await table.wait(1))[-1])
    await table.command(ADA, "move", move="16-21")
    assert table.rows("SELECT game_id FROM actions") == [(1,)]


async def test_a_round_takes_one_tap_a_game_and_leaves_the_skipped_for_last(table):
    def board(news):
        return in_private(table, ADA, news)[-1]

    await slow_games(table, 4)
    shown = [board(await whisper(table, ADA, "/next"))]
    for label in ("Skip", "16-21", "16-21", "16-21", "Next game"):
        shown.append(board(await table.press(ADA, label, shown[-1])))
    assert [seen.text.partition("game #")[2][0] for seen in shown] == list("123441")


async def test_a_vacation_is_answered_before_its_boards_change(table):
    await slow_games(table, 2)
    for _ in range(2):
        await whisper(table, ADA, "/next")
    answer, *boards = in_private(table, ADA, await whisper(table, ADA, "/vacation a week"))
    assert "23 days of vacation left" in answer.text
    assert ["Ada is away" in board.text for board in boards] == [True]


async def test_a_vacation_redraws_one_board_in_a_chat_and_a_return_all_that_told_of_it(table):
    def redrawn(news):
        return {
            seen.text.partition("game #")[2][0]: "Ada is away" in seen.text
            for seen in news
            if "· game #" in seen.text
        }

    await slow_games(table, 4)
    await table.wait(5)
    assert redrawn(await whisper(table, ADA, "/vacation 2")) == {"4": True}
    await table.wait(5)
    assert redrawn(await table.command(BOLA, "board", game=1)) == {"1": True}
    assert redrawn(await whisper(table, ADA, "/vacation off")) == {"1": False, "4": False}


async def test_a_board_that_a_round_went_on_to_can_be_skipped(table):
    await slow_games(table, 4)
    news = await whisper(table, ADA, "/next")
    for label in ("16-21", "Skip", "16-21"):
        news = in_private(table, ADA, await table.press(ADA, label, news[-1]))
    assert "game #4" in news[-1].text


async def test_skip_and_next_game_come_only_while_another_game_waits(table):
    await slow_games(table, 1)
    (board,) = await whisper(table, ADA, "/next")
    (after,) = in_private(table, ADA, await table.press(ADA, "16-21", board))
    assert {"Skip", "Next game"}.isdisjoint([*board.buttons, *after.buttons])


async def test_a_tapped_first_move_goes_on(table):
    await slow_games(table, 1)
    code = (await whisper(table, ADA, "/invite first")).text.partition("/join ")[2].split()[0]
    board = in_private(table, ADA, await table.command(BOLA, "join", code=code)).with_button("16-21")
    assert "game #1" in in_private(table, ADA, await table.press(ADA, "16-21", board))[-1].text


async def test_last_hours_in_the_night_are_told_together(table):
    await choose(table, ADA, "Quiet hours", "00–09")
    await slow_games(table, 4)
    for game, minutes in enumerate((61, 62, 64, 73), 1):
        start = f"clock_started - (deadline - created_at) + {minutes * 60}"
        table.rows(f"UPDATE games SET clock_started = {start} WHERE id = {game}")
    assert [seen.text.count("your move") for seen in await table.wait(9 * 60)] == [3]


async def test_a_vacation_does_not_hold_back_a_tournaments_notices(table):
    for who in (ADA, BOLA):
        await whisper(table, who, "/vacation 5")
    await tournament_game(table)
    waiting = ADA if table.mover == BOLA else BOLA
    table.rows("UPDATE boards SET shown_at = shown_at - 600")
    await whisper(table, table.mover, "16-21")
    age_notices(table)
    assert "Waiting for you" in in_private(table, waiting, await table.wait(1)).text
    assert "Welcome back" in (await whisper(table, ADA, "/vacation off")).text
