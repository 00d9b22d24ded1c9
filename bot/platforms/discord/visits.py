"""Posting where the bot is not a member, on the tokens of recent interactions.

Its own token would only earn a 403 there. Interaction tokens are secrets, so they are kept in memory alone.
"""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import discord

from bot.platforms.base import Chore, Post, Unreachable
from bot.platforms.discord import trouble
from bot.platforms.discord.exchange import TOKEN_LIFE, Exchange
from bot.platforms.discord.message import for_editing, for_sending
from bot.time import Time
from storage.values import Chat

MOST_FOLLOW_UPS = 5  # For each interaction, where only a user has installed the app.


@dataclass(slots=True)
class _Visit:
    chat: Chat
    exchange: Exchange
    expires: float
    follow_ups: list[str]
    refused: bool = False


class Visits:
    def __init__(self, time: Time) -> None:
        self._time = time
        self._visits: deque[_Visit] = deque()  # Oldest first.

    def add(self, chat: Chat, exchange: Exchange, at: float) -> None:
        self._forget_expired()
        self._visits.append(_Visit(chat, exchange, at + TOKEN_LIFE, []))

    async def send(self, post: Post) -> str:
        if post.edits and (visit := self._holder(post.chat, post.edits)):
            with suppress(Unreachable):
                return await self._call(visit, post, post.edits)
        for visit in self._usable(post.chat):
            if len(visit.follow_ups) < MOST_FOLLOW_UPS:
                return await self._call(visit, post, None)
        raise Unreachable("no interaction there is recent enough")

    async def tidy(self, chat: Chat, chore: Chore) -> None:
        if visit := self._holder(chat, chore.message):
            interaction, is_answer = visit.exchange.interaction, chore.message == visit.exchange.answer
            with suppress(*trouble.TROUBLE):
                match chore.task:
                    case "delete" if is_answer:
                        await interaction.delete_original_response()
                    case "delete":
                        await interaction.followup.delete_message(int(chore.message))
                    case "remove buttons":
                        await _edit(visit, chore.message, view=None)

    async def _call(self, visit: _Visit, post: Post, edits: str | None) -> str:
        visit.exchange.check_uploads(post.content)
        try:
            if edits:
                await _edit(visit, edits, **for_editing(post.content, post.same_picture))
                return edits
            followup = visit.exchange.interaction.followup
            sent = await followup.send(**for_sending(post.content), silent=post.silent, wait=True)
        except trouble.TROUBLE as error:
            outcome = trouble.for_delivery(error)
            status = error.status if isinstance(error, discord.HTTPException) else None
            if status in (401, 403) or (not edits and isinstance(outcome, Unreachable)):
                visit.refused, outcome = True, Unreachable(trouble.described(error))
            raise outcome from None
        visit.follow_ups.append(str(sent.id))
        return str(sent.id)

    def _holder(self, chat: Chat, message: str) -> _Visit | None:
        """A token can change only the messages that it made or answered in place."""
        usable = self._usable(chat)
        return next(
            (visit for visit in usable if message in (visit.exchange.answer, *visit.follow_ups)), None
        )

    def _usable(self, chat: Chat) -> list[_Visit]:
        self._forget_expired()
        here = (visit for visit in reversed(self._visits) if visit.chat == chat)
        return [visit for visit in here if visit.exchange.is_answered and not visit.refused]

    def _forget_expired(self) -> None:
        while self._visits and self._visits[0].expires < self._time.now():
            self._visits.popleft()


async def _edit(visit: _Visit, message: str, **changes: Any) -> None:
    if message == visit.exchange.answer:
        await visit.exchange.interaction.edit_original_response(**changes)
    else:
        await visit.exchange.interaction.followup.edit_message(int(message), **changes)
