"""Whole games in one inline message, in a chat that the bot is not in."""

from dataclasses import replace

import pytest

from rules.clocks import DAY
from rules.variants import VARIANTS
from tests.rooms.telegram import open_room


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path / "games.db") as room:
        yield room
        assert room.telegram.floods == 0


async def offered(room, words):
    return await room.telegram.type_inline(room.telegram.user("Ada"), words)


async def post(room, words):
    return room.telegram.choose(room.telegram.user("Ada"), (await offered(room, words))["results"][0])


async def press(room, who, label, message):
    """The one message, as a single edit leaves it."""
    [edit] = await room.press(who, label, message)
    assert (edit.id, edit.edited, edit.picture) == (message.id, True, False), edit.text
    return edit


async def refusal(room, who, label, message):
    [toast] = await room.press(who, label, message)
    assert toast.id is None
    return toast.text


async def begin(room, words):
    return await press(room, "Bayo", "Accept", await post(room, f"first {words}"))


async def leap(room, seconds):
    """Let a long time pass with the bot connected, without polling through all of it."""
    room.time.moment += seconds
    room.service._heard_at["telegram"] = room.time.now()
    return await room.wait(1)


async def test_the_words_so_far_narrow_the_challenges_and_bad_ones_are_explained(room):
    async def titles(words):
        return [result["title"] for result in (await offered(room, words))["results"]]

    assert len(await titles("180+180 casual second")) == len(VARIANTS)
    assert (await titles(""))[0] == VARIANTS["nigerian"].name
    assert await titles("5+3 FRI") == await titles("frisian 5+3") == [VARIANTS["frisian"].name]
    for words, complaint in (("chess", "chess"), ("99d", ""), ("computer", "only"), ("@bayo", "only")):
        answer = await offered(room, words)
        assert not answer["results"] and complaint in answer["button"]["text"]
    ada = room.telegram.user("Ada")
    room.telegram.say(ada, room.telegram.private(ada), f"/start {answer['button']['start_parameter']}")
    assert "/play" in (await room.settle())[0].text


async def test_a_game_with_a_huff_a_draw_offer_a_resignation_and_a_rematch(room):
    board = await begin(room, "english-huff 2m")
    for who, piece, move in (("Ada", "11", "11-15"), ("Bayo", "22", "22-18"), ("Ada", "9", "9-13")):
        board = await press(room, who, move, await press(room, who, piece, board))
    assert "not" in await refusal(room, "Chidi", "Huff 15", board)
    board = await press(room, "Bayo", "Huff 15", board)
    assert "huffed" in board.text

    offer = await press(room, "Ada", "Draw", board)
    assert "offers you a draw" in offer.text and board.buttons.keys() < offer.buttons.keys()
    await refusal(room, "Ada", "Accept draw", offer)
    board = await press(room, "Bayo", "Decline draw", offer)
    assert "declined" in board.text and "Accept draw" not in board.buttons

    question = await press(room, "Ada", "Resign", board)
    assert board.buttons.keys() < question.buttons.keys()
    await refusal(room, "Bayo", "Yes, resign", question)
    result = await press(room, "Ada", "Yes, resign", question)
    assert "Bayo wins" in result.text

    result = await press(room, "Bayo", "Cancel", await press(room, "Ada", "Rematch", result))
    assert "Bayo wins" in result.text
    board = await press(room, "Ada", "Accept", await press(room, "Bayo", "Rematch", result))
    assert "Bayo to move" in board.text
    await refusal(room, "Ada", "Rematch", result)
    result = await press(room, "Bayo", "Accept draw", await press(room, "Ada", "Draw", board))
    assert "both players agreed" in result.text
    assert not room.telegram.called("sendMessage", "sendPhoto")


async def test_a_challenge_cannot_be_forged_reused_or_taken_late(room):
    challenge = await post(room, "english 30s")
    assert "own" in await refusal(room, "Ada", "Accept", challenge)
    await refusal(room, "Bayo", "Cancel", challenge)
    real, (ada, chidi) = challenge.buttons["Accept"], (room.telegram.user(name) for name in ("Ada", "Chidi"))
    for forged in (real[:-8], real.replace(str(ada["id"]), str(chidi["id"])), "as-me:play:", "dare:é" * 5):
        [toast] = await room.forge("Bayo", forged, challenge)
        assert toast.id is None and "button" in toast.text

    await press(room, "Bayo", "Accept", challenge)
    assert "already" in await refusal(room, "Chidi", "Accept", challenge)
    other, late = await post(room, "english 1m"), await post(room, "english 2m")
    assert "no longer" in await refusal(room, "Chidi", "Accept", replace(other, buttons=challenge.buttons))
    assert "cancelled" in (await press(room, "Ada", "Cancel", other)).text
    await leap(room, 3600)
    assert "no longer" in await refusal(room, "Bayo", "Accept", late)


async def test_an_outage_pauses_the_game_and_time_ends_it_in_the_same_message(room):
    board = await begin(room, "english 30s")
    board = await press(room, "Bayo", "24-20", await press(room, "Ada", "9-13", board))
    [paused] = await room.restart(down_for=600)
    assert paused.id == board.id and "out of reach" in paused.text
    await press(room, "Ada", "Resume", paused)
    [result] = await room.wait(40)
    assert result.id == board.id and "Ada ran out of time" in result.text


async def test_a_slow_game_tells_in_private_whoever_has_opened_that_chat(room):
    challenge, ada = await post(room, "english 1d first"), room.telegram.user("Ada")
    assert "?start=games" in challenge.text and "without a sound" in challenge.text
    room.telegram.say(ada, room.telegram.private(ada), "/start games")
    await room.settle()
    board = await press(room, "Ada", "9-13", await press(room, "Bayo", "Accept", challenge))
    [reminder] = await leap(room, 400)
    assert reminder.id == board.id and "24-20" in reminder.buttons
    await press(room, "Bayo", "24-20", reminder)

    [notice] = await leap(room, 400)
    assert notice.id[0] == ada["id"] and "#1" in notice.text
    results = [seen.id[0] for seen in await leap(room, DAY) if "ran out of time" in seen.text]
    assert sorted(results, key=str) == sorted([board.id[0], ada["id"]], key=str)


async def test_a_game_whose_message_is_deleted_goes_on_in_private(room):
    board, bayo = await begin(room, "english 2m"), room.telegram.user("Bayo")
    room.telegram.private(bayo).forbidden = ""
    room.telegram.fail("editMessageText", 400, "MESSAGE_ID_INVALID")
    [moved] = await room.press("Ada", "9-13", board)
    assert moved.id[0] == bayo["id"] and "24-20" in moved.buttons


async def test_an_update_that_cannot_be_parsed_holds_up_no_other(room, caplog):
    room.telegram.garble()
    assert (await offered(room, "english"))["results"]
    assert "skipped update" in caplog.text
