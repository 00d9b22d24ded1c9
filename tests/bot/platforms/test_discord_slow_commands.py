"""Commands whose answer is the result of a task."""

import asyncio

import pytest

from bot.exporting import ExportGame
from bot.jobs import Say
from bot.reply import File, Reply
from tests.standins.discord import CHANNEL
from tests.standins.discord_bot import connected_bot, open_bot
from tests.standins.discord_world import GROUP_DM


@pytest.fixture
async def bot(tmp_path):
    async with connected_bot(tmp_path) as bot:
        yield bot


@pytest.fixture
def result(monkeypatch):
    """/pdn works until this is given the reply to send, or None."""
    outcome = asyncio.Queue()

    async def run(task, tools):
        reply = await outcome.get()
        return lambda tx: reply and tx.queue(task.chat, Say(reply))

    monkeypatch.setattr(ExportGame, "run", run)
    return outcome.put_nowait


@pytest.mark.parametrize("channel", [CHANNEL, GROUP_DM])
async def test_the_result_takes_the_place_of_a_public_deferral(bot, result, channel):
    board = await bot.begin(channel)
    answer = await bot.server.command("Ada", "pdn", channel, game="1")
    assert (answer.text, answer.ephemeral) == ("", False)
    result(Reply(("Your game",), file=File("game-1.pdn", b"*")))
    await bot.quiet()
    assert (answer.text, answer.file_name) == ("Your game", "game-1.pdn")
    assert bot.server.world.shown(channel) == [board, answer]


async def test_a_private_result_is_for_the_sender_alone(bot, result):
    await bot.begin()
    await bot.server.command("Ada", "pdn", game="1")
    result(Reply(("Secret",), private=True))
    await bot.quiet()
    [_, answer] = bot.server.world.shown()
    assert (answer.text, answer.ephemeral) == ("Secret", True)


async def test_work_with_nothing_to_say_still_ends_the_deferral(bot, result):
    await bot.begin()
    answer = await bot.server.command("Ada", "pdn", game="1")
    result(None)
    await bot.server.until(lambda: answer.text == "Got it.")


async def test_after_a_restart_the_result_goes_to_the_channel(tmp_path, result):
    async with open_bot(tmp_path) as bot:
        async with bot.running():
            await bot.quiet()
            await bot.begin()
            await bot.server.command("Ada", "pdn", game="1")
        async with bot.running():
            result(Reply(("Your game",)))
            await bot.server.until(lambda: any(one.text == "Your game" for one in bot.server.world.shown()))


@pytest.mark.parametrize("channel", [CHANNEL, GROUP_DM])
async def test_all_of_a_players_games_reach_them_alone_with_their_dms_closed(bot, channel):
    await bot.begin(channel)
    bot.server.rest.fail("POST /users/@me/channels", 403, 50007, times=9)
    await bot.server.command("Ada", "pdn", channel, game="all")
    await bot.quiet()
    sent = bot.server.world.shown(channel)[-1]
    assert sent.file_name.endswith(".pdn") and sent.ephemeral


def test_a_task_stored_with_no_cause_still_loads():
    stored = '{"chat": {"platform": "discord", "id": "1"}, "reference": "1", "as_animation": false}'
    assert ExportGame.model_validate_json(stored).cause is None
