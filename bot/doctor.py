"""`draughts-bot doctor`: check the set-up, and say how to mend what is wrong."""

import asyncio
import errno
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial

from aiohttp import web

from bot import thinking
from bot.computer import LONGEST_COMPILE
from bot.listening import Port, metrics_port, webhook_port
from bot.platforms.base import Platform, SetupError
from bot.serving import platforms_of
from bot.settings import Settings
from bot.shards import Shards
from bot.time import Time
from bot.workers import ENGINE, WorkerFailed
from rules.game import Game
from rules.variants import DEFAULT_VARIANT
from storage import health, schema
from storage.addresses import read_address
from storage.database import open_database
from storage.errors import DatabaseFailure

PATIENCE = 30


async def examine(settings: Settings) -> AsyncIterator[tuple[bool, str]]:
    """Whether each part is sound, with a line on it."""
    platforms = platforms_of(settings, Time())
    if not platforms:
        yield False, "Tokens: none is set. Put TELEGRAM_TOKEN or DISCORD_TOKEN in .env: see .env.example."
    if (
        settings.discord_token
        and Shards.read(settings.discord_shards).share < 1
        and settings.database_url.startswith("sqlite")
    ):
        yield (
            False,
            "Shards: no other process can hear the rest from SQLite. Use PostgreSQL, or name them all.",
        )
    has_webhook = settings.telegram_token and settings.telegram_webhook_url
    ports = {"Metrics": metrics_port(settings), "Webhook": webhook_port(settings) if has_webhook else None}
    if has_webhook and str(ports["Metrics"]) == str(ports["Webhook"]):
        yield False, "Ports: METRICS_PORT and TELEGRAM_WEBHOOK_PORT are the same. Change one."
    checks: dict[str, Callable[[], Awaitable[str]]] = {
        **{platform.name.capitalize(): partial(_check_platform, platform) for platform in platforms},
        **{name: partial(_check_port, port) for name, port in ports.items() if port},
        "Database": partial(_check_database, settings.database_url),
        "Engine": _check_engine,
    }
    for part, check in checks.items():
        try:
            yield True, f"{part}: {await check()}"
        except (SetupError, DatabaseFailure) as fault:
            yield False, f"{part}: {fault}"


async def _check_platform(platform: Platform) -> str:
    try:
        return f"the token is that of {await asyncio.wait_for(platform.identify(), PATIENCE)}."
    except SetupError:
        raise
    except Exception as error:
        raise SetupError(
            f"cannot be reached ({type(error).__name__}). Check the network and any proxy."
        ) from None


async def _check_port(port: Port) -> str:
    try:
        async with port.serving(web.Application()):
            return f"{port} is free."
    except SetupError as error:
        is_taken = getattr(error.__cause__, "errno", None) == errno.EADDRINUSE
        if is_taken and await port.is_held_by_a_bot():
            return f"a running bot is listening on {port}."
        raise


async def _check_database(url: str) -> str:
    address = read_address(url)
    if address.file and not address.file.exists():
        if not os.access(
            next(folder for folder in address.file.parents if folder.exists()), os.W_OK | os.X_OK
        ):
            raise DatabaseFailure(f"{address} cannot be created. Set DATABASE_URL to a folder of your own.")
        return f"there is none yet at {address}. The first start creates it."
    async with open_database(address, migrate=False) as database:
        if damage := await database.read(health.damage):
            raise DatabaseFailure(f"{address} is damaged ({damage}). Restore a backup: see docs/hosting.md.")
        await database.write(lambda _: None)
        if address.file and address.file.stat().st_mode & 0o044 and os.name == "posix":
            raise DatabaseFailure(f"other users can read {address}. Run: chmod 600 '{address}'")
        is_current = await database.read(schema.stored_format) == schema.NEWEST
    return f"{address} is sound{'' if is_current else ', and will be brought up to date at the next start'}."


async def _check_engine() -> str:
    opening = Game(DEFAULT_VARIANT, DEFAULT_VARIANT.start)
    try:
        after = await ENGINE.run(partial(thinking.take_turn, opening, 5, 0), LONGEST_COMPILE)
        is_kept = await ENGINE.run(partial(thinking.is_ready, DEFAULT_VARIANT), PATIENCE)
    except (WorkerFailed, ImportError, OSError) as error:
        raise SetupError(
            f"it would not start ({type(error).__name__}). It needs 400 MB; reinstall with uv sync."
        ) from None
    if not is_kept:
        raise SetupError(
            "it works, but must compile at every start. Point XDG_CACHE_HOME at a writable folder."
        )
    return f"it plays {after.last[-1].text}."
