"""The adapter under simcord, whose idea of Discord is not ours."""

import pytest

from rules.variants import VARIANTS
from storage.values import Chat
from tests.rooms.discord import open_room

HOSTILE = "@everyone <b>*_[x](y)"


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path / "games.db") as room:
        yield room


async def begin(room, opponent="Bola", **options):
    [challenge] = await room.command("Ada", "play", opponent=opponent, side="first", **options)
    return (await room.press(opponent, "Accept", challenge))[-1]


async def test_a_tap_costs_one_request_and_a_stale_one_changes_nothing(room):
    board = await begin(room)
    move = next(iter(board.buttons))
    before = len(room.env.http_requests)

    [edit] = await room.press("Ada", move, board)
    assert (edit.id, edit.edited, edit.picture) == (board.id, True, True)
    assert len(room.env.http_requests) == before + 1

    [refusal] = await room.press("Ada", move, board)
    assert not refusal.picture and not refusal.edited


async def test_a_challenge_pings_only_the_opponent_whatever_their_name(room):
    [challenge] = await room.command(HOSTILE, "play", opponent="<@123>")
    assert HOSTILE in challenge.text and "<@123>" in challenge.text
    assert challenge.pings == ["<@123>"]


async def test_a_move_can_be_typed_and_a_draw_agreed_by_reaction(room):
    board = await begin(room)
    [board] = await room.type("Ada", next(iter(board.buttons)), board)
    assert board.picture and not board.edited

    [offer] = await room.command("Bola", "draw", about=board)
    assert "Rematch" in (await room.react("Ada", "🤝", offer))[0].buttons


async def test_buttons_outlive_a_restart_and_only_connected_time_counts(room):
    board = await begin(room)
    for player in ("Ada", "Bola"):
        [board] = await room.press(player, next(iter(board.buttons)), board)

    [board] = await room.restart(down_for=120)
    assert await room.wait(25) == []
    [board] = await room.press("Ada", next(iter(board.buttons)), board)
    [ending] = await room.wait(40)
    assert "Rematch" in ending.buttons


async def test_no_view_is_stored(room):
    board = await begin(room)
    await room.press("Ada", next(iter(board.buttons)), board)
    assert room.env.bot.persistent_views == []
    assert not room.env.bot.cached_messages


async def test_every_variant_can_be_chosen_and_nothing_else(room):
    [challenge] = await room.command("Ada", "play", variant=list(VARIANTS)[-1])
    assert "Accept" in challenge.buttons
    with pytest.raises(AssertionError, match="variant offers only"):
        await room.command("Ada", "play", variant="checkers")


async def test_discords_own_notice_of_a_thread_is_not_taken_for_the_bots_words(room):
    chat = Chat("discord", str(room.channel.id), server=str(room.guild.id))
    assert await room.platform.open_thread(chat, "Round 1: *Ada* v Bola")
    assert await room.wait(0) == []
