"""Takes each update to the service, and any direct answer back."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from telegram import CallbackQuery, ChatMember, InlineQuery, Update
from telegram.error import TelegramError

from bot.commands.proposing import proposals
from bot.parcels import next_rows
from bot.platforms.base import Chore
from bot.platforms.rank import rank_matters
from bot.platforms.telegram import inline, requests, wording
from bot.platforms.telegram.client import Client
from bot.platforms.telegram.flood import GROUP_GAP, Budget
from bot.platforms.telegram.markup import TOAST_LENGTH, clipped
from bot.reply import Refusal, Reply
from bot.request import Press, Request
from bot.service import Service
from bot.text import plain
from bot.time import Time
from storage.errors import DatabaseFailure

log = logging.getLogger(__name__)

ANSWERS_IN_FLIGHT = 8
GLANCE_LENGTH = 60  # A longer toast would fade before it was read, so it waits for an OK.


class Inbox:
    def __init__(self, bot: Client, service: Service, time: Time, budget: Budget) -> None:
        self._bot, self._service, self._time, self._budget = bot, service, time, budget
        self._answers: set[asyncio.Task[None]] = set()
        self._answering = asyncio.Semaphore(ANSWERS_IN_FLIGHT)

    async def take(self, unread: dict[str, Any], pressed_after: float) -> None:
        try:
            update = Update.de_json(unread, self._bot)
            asked = requests.from_update(self._bot, update, pressed_after)
        except Exception as error:
            log.error("Telegram: skipped update %d, which could not be read: %r", unread["update_id"], error)
            return
        if update.inline_query:
            await self._propose(update.inline_query)
        if moved := requests.migration(update):
            await self._service.chat_moved(*moved)
        request = reply = None
        for request in asked:
            is_admin = rank_matters(request) and await self._has_rank(request)
            reply = await self._service.handle(replace(request, admin=True) if is_admin else request)
        if update.callback_query:
            self._answer_soon(partial(self._toast, update.callback_query, request, reply))

    def close(self) -> None:
        for answer in self._answers:
            answer.cancel()

    async def _propose(self, query: InlineQuery) -> None:
        request = requests.typing_inline(query, self._time.now())
        try:
            found = await self._service.transact(lambda tx: proposals(tx, request, query.query))
        except Refusal as refusal:
            self._answer_soon(partial(inline.complain, self._bot, query, refusal.reply))
        except Exception:
            # Nothing is lost, so it must not hold up the moves behind it.
            log.exception("Telegram: could not answer an inline query")
        else:
            self._answer_soon(partial(inline.offer, self._bot, query, found))

    async def _has_rank(self, request: Request) -> bool:
        if request.anonymous or request.chat.private or request.chat.single:
            return False
        try:
            member = await self._bot.get_chat_member(request.chat.id, int(request.person.id))
        except TelegramError as error:
            log.warning("Could not ask Telegram who is an admin in %s: %s", request.chat.key, error)
            return False
        return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)

    async def _toast(self, query: CallbackQuery, request: Request | None, reply: Reply | None) -> None:
        text = clipped(plain(reply.text), TOAST_LENGTH) if reply else ""
        if request and not reply and await self._will_be_late(request):
            is_move = isinstance(request.input, Press) and request.input.payload.startswith("move:")
            text = wording.MOVE_IS_IN if is_move else wording.TAP_IS_IN
        await query.answer(text or None, show_alert=len(text) > GLANCE_LENGTH)

    async def _will_be_late(self, request: Request) -> bool:
        """Whether what the tap led to must wait for more than the group's next message."""
        if request.chat.private or request.chat.single or not (wait := self._budget.delay(request.chat)):
            return False
        try:
            waiting = await self._service.transact(lambda tx: tx.queued(request.chat))
        except DatabaseFailure:
            return False
        own = [row for row in waiting if row.cause == request.event_id and not isinstance(row.job, Chore)]
        return bool(own) and (own[0] not in next_rows(waiting, with_chores=False) or wait > 2 * GROUP_GAP)

    def _answer_soon(self, call: Callable[[], Awaitable[None]]) -> None:
        """The next update need not wait for this round trip."""
        answer = asyncio.create_task(self._answer(call))
        self._answers.add(answer)
        answer.add_done_callback(self._answers.discard)

    async def _answer(self, call: Callable[[], Awaitable[None]]) -> None:
        try:
            async with self._answering:
                await call()
        except TelegramError as error:
            log.debug("A query went unanswered: %s", error)
