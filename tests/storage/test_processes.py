"""Two real `draughts-bot run` processes on one PostgreSQL."""

import asyncio
import signal

from bot.jobs import Say, Transaction
from bot.reply import Reply
from storage.database import open_database
from storage.values import Chat
from tests.databases import needs_postgres, rows_at, url_for
from tests.programs import behind_webhook, running_bot
from tests.standins.discord import CHANNEL, GUILD, open_discord
from tests.standins.telegram import open_telegram

pytestmark = needs_postgres
OTHER_CONNECTIONS = """
    SELECT pid FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""


def shown(discord, words):
    return discord.until(
        lambda: next((one for one in discord.world.shown()[::-1] if words in one.text), None)
    )


async def logged(folder, words):
    async with asyncio.timeout(60):
        while words not in (folder / "log").read_text():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_all_but_a_dead_processs_shards_is_taken_over_and_its_players_lose_no_time(tmp_path):
    url = url_for(tmp_path)
    async with open_discord() as discord, open_telegram() as telegram:
        discord.rest.logins_at_once = 16

        def process(shards):
            settings = {"DATABASE_URL": url, "DISCORD_SHARDS": shards, **behind_webhook(telegram)}
            return running_bot(tmp_path, discord, telegram, **settings)

        async def ask_on_telegram(name):
            user, before = telegram.user(name), len(telegram.seen)
            telegram.say(user, telegram.private(user), "/help")
            await telegram.until(lambda: len(telegram.seen) > before)

        async with process("0-1/4"):
            async with process("2-3/4"):  # The server is on shard 2.
                await discord.connected()
                await discord.press("Bola", await discord.command("Ada", "play", side="first"), "Accept")
                await discord.press("Ada", await shown(discord, "Ada to move"), "16-21")
                await discord.press("Bola", await shown(discord, "Ada 16-21"), "32-28")
                await shown(discord, "Bola 32-28")
                # An answer can be seen before its update's delivery is noted, so two would not be enough.
                for name in ("Chi", "Dayo", "Femi", "Gozie", "Hauwa", "Ife"):
                    await ask_on_telegram(name)
                assert {port for _, port, _ in telegram.deliveries} == set(telegram.backends)

            # As if it had been dead for two minutes, with a message unsent.
            rows_at(url, "UPDATE platforms SET heard_at = heard_at - 120 WHERE name LIKE '%2 of 4'")
            rows_at(url, "UPDATE games SET deadline = deadline - 120, clock_started = clock_started - 120")
            chat, left = Chat("discord", str(CHANNEL), server=str(GUILD)), Say(Reply(("Left behind",)))
            async with open_database(url) as database:
                await database.write(lambda db: Transaction(db, 0).queue(chat, left))
            await ask_on_telegram("Efe")
            await shown(discord, "Left behind")

            async with process("2-3/4"):
                await discord.press("Ada", await shown(discord, "out of reach"), "11-16")
                await shown(discord, "Ada 11-16")

    assert rows_at(url, "SELECT text FROM actions ORDER BY revision") == [("16-21",), ("32-28",), ("11-16",)]
    assert "Traceback" not in (tmp_path / "log").read_text()


async def test_a_process_that_lost_its_claim_stands_by_and_takes_over_again(tmp_path):
    url, folders = url_for(tmp_path), [tmp_path / "first", tmp_path / "second"]
    for folder in folders:
        folder.mkdir()
    settings = {"DATABASE_URL": url, "TELEGRAM_TOKEN": ""}
    async with (
        open_discord() as discord,
        open_telegram() as telegram,
        running_bot(folders[0], discord, telegram, **settings) as first,
    ):
        await discord.connected()
        [(pid,)] = rows_at(url, OTHER_CONNECTIONS)
        async with running_bot(folders[1], discord, telegram, **settings):
            await logged(folders[1], "Standing by")
            assert discord.gateway.logins == 1
            first.send_signal(signal.SIGSTOP)  # Or it might win the claim back.
            rows_at(url, f"SELECT pg_terminate_backend({pid}, 60000)")
            await discord.until(lambda: discord.gateway.logins == 2)
            first.send_signal(signal.SIGCONT)
            await logged(folders[0], "Standing by")
            challenge = await discord.command("Ada", "play", side="first")
        await discord.until(lambda: discord.gateway.logins == 3)
        await discord.press("Bola", challenge, "Accept")
        await shown(discord, "Ada to move")
