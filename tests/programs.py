"""Running the real `draughts-bot` command."""

import asyncio
import os
import socket
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROGRAM = Path(sys.executable).with_name("draughts-bot")


def environment(folder, **settings):
    """No token or address of the developer's own can get through."""
    own = ("DISCORD_", "TELEGRAM_", "METRICS_", "FORCE_COLOR")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    return inherited | {"DATABASE_URL": f"sqlite:///{folder}/games.db", **settings}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def behind_webhook(telegram):
    """The settings of one more process to which the stand-in posts updates."""
    from tests.standins.telegram_webhook import URL

    telegram.backends.append(port := free_port())
    return {"TELEGRAM_WEBHOOK_URL": URL, "TELEGRAM_WEBHOOK_PORT": str(port)}


def run(folder, *arguments, typed="", program=PROGRAM, **settings):
    return subprocess.run(
        [program, *arguments],
        input=typed,
        cwd=folder,
        env=environment(folder, **settings),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


@asynccontextmanager
async def running_bot(folder, discord, telegram, launcher="tests.standins.discord_launcher", **settings):
    """`draughts-bot run` against both loopback stand-ins. It is killed outright on leaving."""
    from tests.standins.discord import TOKEN

    usual = {
        "DISCORD_TOKEN": TOKEN,
        "TELEGRAM_TOKEN": telegram.token,
        "TELEGRAM_API_URL": telegram.url,
        "PYTHONPATH": str(ROOT),
    }
    with (Path(folder) / "log").open("ab") as log:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", launcher, discord.url, "run"),
            cwd=folder,
            env=environment(folder, **usual | settings),
            stderr=log,
        )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
