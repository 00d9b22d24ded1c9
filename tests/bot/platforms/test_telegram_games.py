"""Games through the whole bot, where Telegram is unlike the other platforms."""

import asyncio

import pytest

from bot.jobs import Say
from bot.platforms.base import Chore
from bot.reply import Reply
from bot.text import spans
from storage.values import Chat
from tests.rooms.telegram import open_room
from tests.standins.telegram_chats import BOT

HOSTILE = "@everyone <b>*_[x](y)"


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path / "games.db") as room:
        yield room


async def say(room, who, text, chat=None, **details):
    room.telegram.say(room.telegram.user(who), chat or room.group, text, **details)
    return await room.settle()


async def begin(room, words="", first="Ada", **where):
    *_, challenge = await say(room, first, f"/play first {words}", **where)
    *_, board = await room.press("Bayo", "Accept", challenge)
    return board


def moves(board):
    return [label for label in board.buttons if label[0].isdigit()]


async def tap(room, who, board):
    *_, board = await room.press(who, moves(board)[0], board)
    return board


async def test_a_tap_is_one_edit_even_if_it_is_delivered_twice(room):
    board = await begin(room)
    before = len(room.telegram.calls)
    [moved] = await room.press("Ada", moves(board)[0], board)
    room.telegram.redeliver()
    assert await room.settle() == []
    calls = [call.method for call in room.telegram.calls[before:]]
    assert [call for call in calls if call not in ("getUpdates", "answerCallbackQuery")] == [
        "editMessageMedia"
    ]
    assert (moved.id, moved.edited) == (board.id, True)


@pytest.mark.parametrize(
    "payload", ["", "nonsense", "move:1", "accept:-1", "accept:" + "9" * 50, "as-me:x:🙂"]
)
async def test_a_forged_press_gets_a_toast_and_costs_no_message(room, payload):
    board = await begin(room)
    room.telegram.press(room.telegram.user("Ada"), board, payload=payload)
    [toast] = await room.settle()
    assert toast.id is None
    assert "button" in toast.text
    assert (await tap(room, "Ada", board)).edited


async def test_an_onlookers_press_gets_a_toast(room):
    board = await begin(room)
    [toast] = await room.press("Chidi", moves(board)[0], board)
    assert toast.id is None


async def test_in_privacy_mode_a_move_must_reply_to_the_board(room):
    board = await begin(room)
    room.group.other_bot_spoke_last = True
    assert await say(room, "Ada", moves(board)[0]) == []
    assert await say(room, "Ada", f"/move {moves(board)[0]}") == []
    [moved] = await room.type("Ada", moves(board)[0], board)
    assert moves(board)[0] in moved.text


async def test_a_hostile_name_pings_nobody_else(room):
    board = await tap(room, HOSTILE, await begin(room, first=HOSTILE))
    await room.command("Bayo", "draw")
    assert HOSTILE in board.text
    assert {name for seen in room.telegram.seen for name in seen.pings} <= {HOSTILE, "Bayo"}


async def test_a_challenge_by_username_is_for_its_owner_alone(room):
    room.telegram.user("Bayo", "bayo_1")
    [challenge] = await say(room, "Ada", "/play @Bayo_1")
    assert [name.lower() for name in challenge.pings] == ["@bayo_1"]
    assert not any(seen.picture for seen in await room.press("Chidi", "Accept", challenge))
    assert any(seen.picture for seen in await room.press("Bayo", "Accept", challenge))


async def test_each_topic_has_its_own_game(room):
    topics = [room.telegram.open_topic(room.telegram.user("Chidi"), room.group) for _ in range(2)]
    boards = [await begin(room, "none", topic=topic) for topic in topics]
    [moved] = await say(room, "Ada", f"/move {moves(boards[0])[0]}", topic=topics[1])
    assert room.telegram.message(moved)["message_thread_id"] == topics[1]
    assert (await tap(room, "Ada", boards[0])).edited


async def test_a_reaction_in_a_topic_answers_the_offer_there(room):
    topic = room.telegram.open_topic(room.telegram.user("Chidi"), room.group)
    await tap(room, "Bayo", await tap(room, "Ada", await begin(room, "none", topic=topic)))
    shown = await say(room, "Ada", "/draw", topic=topic)
    offer = next(seen for seen in shown if "Accept draw" in seen.buttons)
    shown = await room.react("Bayo", "🤝", offer)
    assert any("Rematch" in seen.buttons for seen in shown)
    assert all(room.telegram.message(seen).get("message_thread_id") == topic for seen in shown)


async def test_a_private_game_starts_by_link_and_blocking_the_bot_does_not_save_it(room):
    ada, bayo = (room.telegram.private(room.telegram.user(name)) for name in ("Ada", "Bayo"))

    def last_in(chat):
        return next(seen for seen in reversed(room.telegram.seen) if seen.id and seen.id[0] == chat.id)

    [invitation] = await say(room, "Ada", "/play first", ada)
    code = invitation.text.split("https://t.me/DraughtsTestBot?start=")[1].split()[0]
    [challenge] = await say(room, "Bayo", f"/start {code}", bayo)
    await room.press("Bayo", "Accept", challenge)
    await say(room, "Ada", moves(last_in(ada))[0], ada)
    await tap(room, "Bayo", last_in(bayo))
    bayo.forbidden = "bot was blocked by the user"
    await tap(room, "Ada", last_in(ada))
    await room.wait(45)
    assert "Rematch" in last_in(ada).buttons
    assert "time" in last_in(ada).text


async def test_with_no_right_to_send_photos_the_text_board_is_played(room):
    room.group.photos_allowed = False
    await begin(room)
    board = next(seen for seen in reversed(room.telegram.seen) if moves(seen))
    assert "may not send pictures" in board.text
    moved = await tap(room, "Ada", board)
    assert (moved.edited, moved.picture) == (True, False)


@pytest.mark.parametrize("announced", [True, False])
async def test_a_game_follows_its_group_into_a_supergroup(room, announced):
    room.group.type = "group"
    board = await begin(room, "none")
    if not announced:
        room.telegram.press(room.telegram.user("Ada"), board, moves(board)[0])
    room.group = room.telegram.migrate(room.telegram.user("Ada"), room.group, announced)
    *_, board = await room.settle()
    moved = await tap(room, "Ada" if announced else "Bayo", board)
    assert (moved.id[0], moved.edited) == (room.group.id, True)


async def test_old_message_ids_are_not_used_in_the_supergroup(room):
    room.group.type, old = "group", Chat("telegram", str(room.group.id))
    new = room.telegram.migrate(room.telegram.user("Ada"), room.group, announce=False)
    theirs = str(room.telegram.say(room.telegram.user("Ada"), new, "Welcome").id[1])
    jobs = Say(Reply(spans("Done")), edits=theirs), Chore("delete", theirs)
    await room.service.transact(lambda tx: [tx.queue(old, job) for job in jobs])
    assert [(seen.text, seen.id[0]) for seen in await room.settle()] == [("Done", new.id)]
    assert not room.telegram.called("deleteMessage")


async def test_an_anonymous_admin_is_seated_by_button(room):
    [question] = await say(room, "Ada", "/play english", anonymous=True)
    *_, challenge = await room.press("Ada", "Continue as myself", question)
    assert "Ada" in challenge.text
    assert "Accept" in challenge.buttons


async def test_only_an_admin_may_stop_other_peoples_game(room):
    board = await begin(room)
    assert not any(seen.picture for seen in await room.command("Chidi", "abort", about=board))
    room.group.admins.append(room.telegram.user("Chidi"))
    *_, stopped = await room.command("Chidi", "abort", about=board)
    assert "Chidi" in stopped.text
    assert not moves(stopped)


async def test_a_long_flood_wait_is_not_charged_to_the_player(room):
    board = await tap(room, "Bayo", await tap(room, "Ada", await begin(room)))
    room.telegram.fail("editMessageMedia", 429, retry_after=90)
    await tap(room, "Ada", board)
    await room.wait(20)
    assert not any("Rematch" in seen.buttons for seen in room.telegram.seen)
    assert any("Rematch" in seen.buttons for seen in await room.wait(20))


async def test_games_racing_in_one_group_never_meet_the_flood_limit(room):
    boards = [await begin(room, "none") for _ in range(4)]
    for who in ("Ada", "Bayo") * 4:
        for board in boards:
            room.telegram.press(room.telegram.user(who), board, moves(board)[0])
        boards = [seen for seen in await room.settle() if seen.picture]
        assert len(boards) == 4
    assert room.telegram.floods == 0


async def test_the_bot_greets_a_group_that_it_is_added_to_and_nobody_else(room):
    ada = room.telegram.user("Ada")
    room.telegram.add_member(ada, room.group, room.telegram.user("Bayo"))
    assert await room.settle() == []
    room.telegram.add_member(ada, room.group, BOT)
    [greeting] = await room.settle()
    assert "/play" in greeting.text


async def test_a_move_whose_board_must_wait_behind_another_says_that_it_is_in(room, monkeypatch):
    names = ("Ada", "Chidi", "Dayo", "Efe")
    boards = [await begin(room, first=name) for name in names]
    budget_returns, sleep = asyncio.Event(), room.time.sleep

    async def held_sleep(seconds):
        await budget_returns.wait()
        await sleep(seconds)

    monkeypatch.setattr(room.time, "sleep", held_sleep)
    toasts = []
    for name, board in zip(names, boards, strict=True):
        room.telegram.press(room.telegram.user(name), board, moves(board)[0])
        await room.telegram.idle()
        toasts.append(room.telegram.called("answerCallbackQuery")[-1].fields)
    budget_returns.set()
    assert "text" not in toasts[0]
    assert "Your move is in" in toasts[-1]["text"] and not toasts[-1].get("show_alert")
    assert [seen.id for seen in await room.settle() if seen.edited] == [board.id for board in boards]
