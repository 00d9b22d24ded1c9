"""`draughts-bot run`: serve each platform that has a token until told to stop."""

import asyncio
import logging
import signal
from contextlib import AsyncExitStack, suppress
from typing import Any

from bot.deadlines import OUTAGE
from bot.listening import metrics_port, webhook_port
from bot.platforms.base import Platform, SetupError
from bot.service import Service
from bot.settings import Settings
from bot.shards import Shards
from bot.standby import serve_in_turn
from bot.time import Time
from storage.database import Database, open_database
from storage.errors import DatabaseFailure

log = logging.getLogger(__name__)

LONGEST_RESTART_WAIT = 900
TIME_TO_FINISH = 8  # Docker waits ten seconds before it kills.


def platforms_of(settings: Settings, time: Time) -> list[Platform]:
    platforms = list[Platform]()
    # Each library is imported only if it is needed, to spare memory.
    if settings.discord_token:
        from bot.platforms.discord import Discord

        platforms.append(
            Discord(settings.discord_token.get_secret_value(), time, Shards.read(settings.discord_shards))
        )
    if settings.telegram_token:
        from bot.platforms.telegram import Telegram, Webhook

        webhook, secret = None, settings.telegram_webhook_secret
        if url := settings.telegram_webhook_url:
            webhook = Webhook(url, webhook_port(settings), secret.get_secret_value() if secret else None)
        token = settings.telegram_token.get_secret_value()
        platforms.append(Telegram(token, settings.telegram_api_url, time, webhook))
    return platforms


async def serve(settings: Settings) -> bool:
    """Return whether it ended by being asked to, and not because no platform could be served."""
    time, asked_to_stop = Time(), asyncio.Event()
    with suppress(NotImplementedError):  # Windows has no signal handlers.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, asked_to_stop.set)
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(open_database(settings.database_url))
        log.info("Games are kept in %s", database.address)
        platforms, services = platforms_of(settings, time), dict[str, Service]()
        for platform in platforms:
            if not database.is_shared and not await database.claim(platform.name):
                raise DatabaseFailure(
                    f"Another draughts-bot is serving {platform.name} from {database.address}. "
                    "Stop it first; only PostgreSQL can be shared."
                )
            services[platform.name] = await stack.enter_async_context(Service(platform, database, time))
            await services[platform.name].stand_by()
        if port := metrics_port(settings):
            from bot.monitoring import monitoring

            await stack.enter_async_context(port.serving(monitoring(database, services)))
        serving = asyncio.gather(
            *(_keep_serving(one, services[one.name], database, time) for one in platforms)
        )
        stopping = asyncio.create_task(asked_to_stop.wait())
        both: list[asyncio.Future[Any]] = [serving, stopping]
        await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
        with suppress(TimeoutError):
            await asyncio.wait_for(
                asyncio.gather(*(one.finish() for one in services.values())), TIME_TO_FINISH
            )
        for work in both:
            work.cancel()
            with suppress(asyncio.CancelledError):
                await work
    log.info("Stopped")
    return asked_to_stop.is_set()


async def _keep_serving(platform: Platform, service: Service, database: Database, time: Time) -> None:
    wait = OUTAGE
    while True:
        try:
            if database.is_shared and platform.hears_alone:
                await serve_in_turn(platform, service, database, time)
            else:
                await platform.serve(service)
        except SetupError as error:
            log.error("%s", error)
            await service.stand_by()
            return
        except Exception:
            log.exception("%s failed, and will be started again in %d seconds", platform.name, wait)
        await service.stand_by()
        await time.sleep(wait)
        wait = min(2 * wait, LONGEST_RESTART_WAIT)
