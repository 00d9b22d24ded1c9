"""The ports that the bot may open: for its metrics, and for Telegram's webhook."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import aiohttp
from aiohttp import web

from bot.platforms.base import SetupError
from bot.settings import Settings

_SERVER_NAME = "draughts-bot"
_PATIENCE = aiohttp.ClientTimeout(total=3)


@dataclass(frozen=True, slots=True)
class Port:
    host: str
    number: int
    setting: str  # What the names of its two settings start with.

    def __str__(self) -> str:
        return f"{self.host}:{self.number}"

    @asynccontextmanager
    async def serving(self, application: web.Application) -> AsyncIterator[None]:
        application.on_response_prepare.append(_sign)
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=1, auto_decompress=False)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, self.host, self.number).start()
            except (OSError, UnicodeError) as error:
                reason = getattr(error, "strerror", None) or error
                raise SetupError(
                    f"Cannot listen on {self} ({reason}). Check {self.setting}_HOST and {self.setting}_PORT."
                ) from error
            yield
        finally:
            await runner.cleanup()

    async def is_held_by_a_bot(self) -> bool:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        url = f"http://{f'[{host}]' if ':' in host else host}:{self.number}/"
        try:
            async with aiohttp.request("HEAD", url, timeout=_PATIENCE, allow_redirects=False) as response:
                return response.headers.get("Server") == _SERVER_NAME
        except aiohttp.ClientError, TimeoutError:
            return False


def metrics_port(settings: Settings) -> Port | None:
    return Port(settings.metrics_host, settings.metrics_port, "METRICS") if settings.metrics_port else None


def webhook_port(settings: Settings) -> Port:
    return Port(settings.telegram_webhook_host, settings.telegram_webhook_port, "TELEGRAM_WEBHOOK")


async def _sign(_: web.Request, response: web.StreamResponse) -> None:
    response.headers["Server"] = _SERVER_NAME
