import asyncio
import shutil

import aiohttp

from bot import doctor
from bot.listening import Port
from tests.programs import free_port, run, running_bot
from tests.standins.discord import open_discord
from tests.standins.telegram import open_telegram


async def test_a_running_bot_is_watched_backed_up_guarded_and_stopped(tmp_path):
    port = free_port()
    async with (
        open_discord() as discord,
        open_telegram() as telegram,
        running_bot(tmp_path, discord, telegram, DISCORD_TOKEN="", METRICS_PORT=str(port)) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as client,
    ):
        group, same = telegram.group(), {"TELEGRAM_TOKEN": telegram.token, "TELEGRAM_API_URL": telegram.url}
        telegram.say(telegram.user("Ada"), group, "/play")
        await telegram.until(lambda: telegram.seen)
        await telegram.catch_up()
        assert await (await client.get("/health")).text() == "ok\n"
        assert "draughts_open_games 1.0" in await (await client.get("/metrics")).text()

        assert "a running bot is listening" in await doctor._check_port(Port("127.0.0.1", port, "METRICS"))

        second = await asyncio.to_thread(run, tmp_path, "run", **same)
        assert (second.returncode, "Another draughts-bot is serving telegram" in second.stderr) == (2, True)
        moved = await asyncio.to_thread(run, tmp_path, "move-database", "sqlite:///other.db")
        assert "The bot is running" in moved.stderr
        assert (await asyncio.to_thread(run, tmp_path, "backup", "copy.db")).returncode == 0

        telegram.press(telegram.user("Bola"), telegram.seen[0], "Accept")
        await telegram.until(lambda: not telegram.unanswered)
        bot.terminate()
        assert await bot.wait() == 0
        assert any(seen.picture for seen in telegram.seen)


def test_a_backup_restores_by_being_put_in_the_databases_place(tmp_path):
    run(tmp_path, "play", typed="16-21\n")
    assert run(tmp_path, "backup", "copy.db").returncode == 0
    assert "exists already" in run(tmp_path, "backup", "copy.db").stderr
    assert (tmp_path / "copy.db").stat().st_mode & 0o077 == 0
    run(tmp_path, "play", typed="32-28\n")
    for file in tmp_path.glob("games.db*"):
        file.unlink()
    assert "no such file" in run(tmp_path, "backup", "empty.db").stderr
    (tmp_path / "games.db").touch()
    assert "holds no draughts-bot data" in run(tmp_path, "backup", "empty.db").stderr
    shutil.copy(tmp_path / "copy.db", tmp_path / "games.db")
    assert "Last move: Dark 16-21" in run(tmp_path, "play").stdout


async def test_the_doctor_names_each_fault_and_its_cure(tmp_path):
    (tmp_path / "games.db").write_text("my notes " * 200)
    async with open_telegram() as telegram:
        settings = {"TELEGRAM_TOKEN": "1:a_mistaken_token_of_good_length", "TELEGRAM_API_URL": telegram.url}
        stranger = telegram.url.rpartition(":")[2]
        ports = {"TELEGRAM_WEBHOOK_URL": "https://127.0.0.1/", "TELEGRAM_WEBHOOK_PORT": stranger}
        settings |= {"METRICS_PORT": str(free_port())}
        ill = await asyncio.to_thread(run, tmp_path, "doctor", **settings | ports)
        (tmp_path / "games.db").unlink()
        well = await asyncio.to_thread(
            run, tmp_path, "doctor", **settings | {"TELEGRAM_TOKEN": telegram.token}
        )
    assert (ill.returncode, well.returncode) == (1, 0)
    assert "FAIL Telegram: Telegram refused TELEGRAM_TOKEN. Send /mybots" in ill.stdout
    assert f"FAIL Webhook: Cannot listen on 127.0.0.1:{stranger}" in ill.stdout
    assert f"ok   Metrics: 127.0.0.1:{settings['METRICS_PORT']} is free" in well.stdout
    assert "not a database" in ill.stdout
    assert "mistaken" not in ill.stdout + ill.stderr
    assert telegram.username in well.stdout
    assert "Engine: it plays" in well.stdout
