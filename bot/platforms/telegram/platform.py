"""Telegram as delivery and the command line see it."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import override

from telegram.error import InvalidToken

from bot.platforms.base import Chore, Platform, Post, SetupError
from bot.platforms.telegram import files
from bot.platforms.telegram.client import make_bot
from bot.platforms.telegram.flood import Budget
from bot.platforms.telegram.inbox import Inbox
from bot.platforms.telegram.markup import TOAST_LENGTH, width
from bot.platforms.telegram.polling import Poller
from bot.platforms.telegram.requests import PLATFORM
from bot.platforms.telegram.sending import Sender
from bot.platforms.telegram.webhook import Webhook, WebhookServer
from bot.reply import Reply
from bot.request import Attachment, Press, Request
from bot.service import Service
from bot.text import plain
from bot.time import Time
from storage.values import Chat

_TOKEN_SHAPE = re.compile(r"\d+:[\w-]{16,}", re.ASCII)
_ADVICE = "Send /mybots to @BotFather and copy the whole API token."


class Telegram(Platform):
    name = PLATFORM
    button_rows = 8
    sends_alone = True

    def __init__(self, token: str, api_url: str | None, time: Time, webhook: Webhook | None = None) -> None:
        self.hears_alone = webhook is None
        self._webhook = webhook
        self._bot = make_bot(token, api_url)
        self._time = time
        self._budget = Budget(time)
        self._sender = Sender(self._bot, self._budget)

    @override
    async def serve(self, service: Service) -> None:
        """Run until cancelled."""
        inbox = Inbox(self._bot, service, self._time, self._budget)
        parts = (self._bot, inbox, service, self._time)
        async with self._connected():
            with closing(inbox):
                await (WebhookServer(*parts, self._webhook) if self._webhook else Poller(*parts)).run()

    @override
    async def identify(self) -> str:
        async with self._connected():
            return (await self._bot.get_me()).name

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[None]:
        async with self._bot.request:
            if not _TOKEN_SHAPE.fullmatch(self._bot.token):
                raise SetupError(f"TELEGRAM_TOKEN should be digits, a colon and a long code. {_ADVICE}")
            try:
                yield
            except InvalidToken:
                raise SetupError(f"Telegram refused TELEGRAM_TOKEN. {_ADVICE}") from None

    @override
    async def send(self, post: Post) -> str:
        return await self._sender.send(post)

    @override
    async def tidy(self, chat: Chat, chore: Chore) -> None:
        await self._sender.tidy(chat, chore)

    @override
    async def download(self, file: Attachment, most: int) -> bytes:
        return await files.download(self._bot, file, most)

    @override
    def answers_itself(self, request: Request, reply: Reply) -> bool:
        # In an inline message, a toast that is cut short beats a refusal on everyone's board.
        is_short = request.chat.single or width(plain(reply.text)) <= TOAST_LENGTH
        fits_toast = is_short and not (reply.buttons or reply.picture or reply.file)
        return isinstance(request.input, Press) and reply.private and fits_toast

    @override
    def delay(self, chat: Chat) -> float:
        return self._budget.delay(chat)

    @override
    def has_spare_budget(self, chat: Chat) -> bool:
        return self._budget.has_spare(chat)
