"""Taking the updates that Telegram posts. Any number of processes can do so behind one address."""

import hmac
import json
import logging
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import datetime
from typing import NoReturn, override

from aiohttp import web

from bot.listening import Port
from bot.platforms.telegram import requests
from bot.platforms.telegram.client import Client
from bot.platforms.telegram.inbox import Inbox
from bot.platforms.telegram.receiving import Receiver
from bot.service import Service
from bot.time import Time
from storage.errors import DatabaseFailure

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
LARGEST_UPDATE = 2**20  # Bytes. Files come as ids, so a real one is far smaller.
CHECK_EVERY = 2


@dataclass(frozen=True, slots=True)
class Webhook:
    url: str = field(repr=False)
    port: Port
    secret: str | None = field(default=None, repr=False)


class WebhookServer(Receiver):
    def __init__(self, bot: Client, inbox: Inbox, service: Service, time: Time, webhook: Webhook) -> None:
        super().__init__(bot, inbox, service, time)
        self._webhook = webhook
        # Every process derives the same one, and it does not give the token away.
        self._secret = webhook.secret or hmac.digest(bot.token.encode(), b"webhook secret", "sha256").hex()
        self._is_set = False
        self._last_error: datetime | None = None
        self._listening = AsyncExitStack()

    @override
    async def run(self) -> NoReturn:
        try:
            await super().run()
        finally:
            await self._listening.aclose()

    @override
    async def _log_in(self) -> None:
        """The port opens only now, so that a proxy passes over a process that is not ready."""
        await super()._log_in()
        application = web.Application(client_max_size=LARGEST_UPDATE)
        application.router.add_post("/{path:.*}", self._receive)  # A proxy may rewrite the path.
        await self._listening.enter_async_context(self._webhook.port.serving(application))
        log.info("Telegram: listening for the webhook on %s", self._webhook.port)

    @override
    async def _check(self) -> None:
        if not self._is_set:
            self._is_set = await self._bot.set_webhook(
                self._webhook.url, allowed_updates=requests.KINDS, secret_token=self._secret
            )
        asked_at = self._time.now()
        info = await self._bot.get_webhook_info()
        # Telegram drops a press that it cannot deliver, so after an error an empty queue proves nothing.
        has_failed, self._last_error = (
            info.last_error_date not in (None, self._last_error),
            info.last_error_date,
        )
        if info.url != self._webhook.url:
            log.warning("Telegram: another program has changed the webhook. Setting it again.")
            self._is_set = False
            self._service.cut_off()
        elif has_failed:
            log.warning(
                "Telegram: the webhook failed at %s: %s", info.last_error_date, info.last_error_message
            )
            self._service.cut_off()
        if self._is_set and not has_failed and not info.pending_update_count:
            self._caught_up_at = asked_at
            await self._service.caught_up(asked_at)
        else:
            await self._service.take_up_work()
        await self._time.sleep(CHECK_EVERY)

    async def _receive(self, request: web.Request) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "")
        if not (given.isascii() and hmac.compare_digest(given, self._secret)):
            raise web.HTTPForbidden
        try:
            update = json.loads(await request.read())
        except ValueError, RecursionError, ConnectionError:
            raise web.HTTPBadRequest from None
        if not isinstance(update, dict) or not isinstance(update.get("update_id"), int):
            raise web.HTTPBadRequest
        try:
            await self._inbox.take(update, self._caught_up_at)
        except DatabaseFailure as failure:
            log.error("The database failed, so Telegram must send an update again: %s", failure)
            raise web.HTTPServiceUnavailable from None
        return web.Response()
