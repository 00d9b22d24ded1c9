"""Takes each event to the service, and any direct answer back.

The library runs each handler as a task, in the order of arrival. None may wait for anything before it calls
`handle`, unless it holds `_looking_up`, or `caught_up` could overtake it.
"""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from dataclasses import replace

import discord

from bot.platforms.base import NoPictures, Post, TryLater, Unreachable
from bot.platforms.discord import permissions, requests, sending, wording
from bot.platforms.discord.client import Client
from bot.platforms.discord.exchange import Exchange
from bot.platforms.discord.message import clipped
from bot.platforms.discord.trouble import TROUBLE, described
from bot.platforms.discord.visits import Visits
from bot.platforms.rank import rank_matters
from bot.reply import Reply
from bot.request import Command, Request
from bot.service import Service
from bot.tasks import is_working_on
from bot.text import Text
from bot.time import Time
from storage.errors import DatabaseFailure
from storage.values import Chat

log = logging.getLogger(__name__)

SUGGESTIONS_LIMIT = 25
CHOICE_LIMIT = 100
_POST_NOTHING = {"help", "start", "fen"}  # These work where the bot may not post.


class Inbox:
    def __init__(
        self, client: Client, service: Service, time: Time, exchanges: dict[str, Exchange], visits: Visits
    ) -> None:
        self._client = client
        self._service = service
        self._time = time
        self._exchanges = exchanges
        self._visits = visits
        self._looking_up = asyncio.Lock()
        self._began = time.now()
        self._caught_up_at: dict[str | None, float] = {}  # By link.
        self._told_of_hidden_replies: deque[tuple[int, int]] = deque(maxlen=1000)
        client.call_on_events(self.on_interaction, self.on_message, self.on_raw_reaction_add)

    async def caught_up(self, at: float, link: str | None = None) -> None:
        async with self._looking_up:
            self._caught_up_at[link] = at
        await self._service.caught_up(at, link)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.autocomplete:
            await self._suggest(interaction)
            return
        event_id = str(interaction.id)
        exchange = Exchange(interaction)
        if self._exchanges.setdefault(event_id, exchange) is not exchange:
            return  # Delivered twice, and the first is still in hand.
        deferral = asyncio.create_task(exchange.defer_in_time())
        try:
            await self._interact(interaction, exchange)
            await exchange.close()
        finally:
            deferral.cancel()
            exchange.release()
            del self._exchanges[event_id]

    async def on_message(self, message: discord.Message) -> None:
        if not requests.is_for(self._me, message):
            return
        if not message.content:
            await self._explain_hidden_reply(message)
            return
        try:
            request = requests.from_message(self._me, message, self._time.now())
        except requests.NamesBot:
            await self._tell(message, wording.NO_BOTS)
            return
        if request.chat.server and rank_matters(request):
            async with self._looking_up:
                allowed = await permissions.looked_up(
                    self._client, int(request.chat.server), message.author.id
                )
            request = replace(request, admin=permissions.is_admin(allowed))
        if refusal := await self._handle(request):
            await self._tell(message, refusal.text)

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        emoji = requests.meaningful_emoji(self._me, event)
        if emoji is None:
            return
        at = min(self._caught_up_at.values(), default=self._began)  # A reaction carries no date.
        user = event.member or self._client.get_user(event.user_id)
        if user is None:
            async with self._looking_up:
                user = await self._client.fetch_user(event.user_id)
        request = requests.from_reaction(event, user, emoji, at)
        if not user.bot and (refusal := await self._handle(request)):
            await self._post_once(request.chat, refusal, f"r{event.message_id}")

    @property
    def _me(self) -> int:
        assert self._client.user is not None
        return self._client.user.id

    async def _interact(self, interaction: discord.Interaction, exchange: Exchange) -> None:
        try:
            request = requests.from_interaction(interaction, self._time.now())
        except requests.NamesBot:
            await exchange.reply(Reply(wording.NO_BOTS, private=True))
            return
        posts = isinstance(request.input, Command) and request.input.name not in _POST_NOTHING
        if posts and (missing := permissions.missing(interaction)):
            await exchange.reply(Reply(wording.missing_permissions(missing), private=True))
            return
        exchange.offer_to_posts(request)
        if request.chat.guest:
            self._visits.add(request.chat, exchange, request.at)
        reply = await self._handle(request)
        if reply is None:
            await self._service.delivered(request.chat)
        elif not await exchange.reply(reply) and not reply.private:
            await exchange.close()
            await self._post_once(request.chat, reply, f"r{request.event_id}")
        exchange.release()
        if isinstance(request.input, Command) and not exchange.led_to_post:
            await self._await_result(request, exchange)

    async def _await_result(self, request: Request, exchange: Exchange) -> None:
        """Keep the interaction in hand for any slow work that it set going, whose result is its answer."""
        with suppress(DatabaseFailure):
            if await self._service.transact(
                lambda tx: is_working_on(tx, requests.PLATFORM, request.event_id)
            ):
                await exchange.wait_for_task()
        for chat in (request.chat, request.private_chat):
            await self._service.delivered(chat)

    async def _handle(self, request: Request) -> Reply | None:
        try:
            return await self._service.handle(request)
        except Exception:
            log.exception("Could not handle an event")
            return Reply(wording.NOT_SAVED, private=True)

    async def _suggest(self, interaction: discord.Interaction) -> None:
        try:
            request = requests.from_interaction(interaction, self._time.now())
            suggestions = await self._service.suggest(request, *requests.focused_option(interaction))
        except requests.NamesBot:
            suggestions = []
        choices = [
            discord.app_commands.Choice(name=clipped(label, CHOICE_LIMIT), value=value)
            for label, value in suggestions
            if len(value) <= CHOICE_LIMIT
        ]
        try:
            await interaction.response.autocomplete(choices[:SUGGESTIONS_LIMIT])
        except TROUBLE as error:
            log.debug("Could not suggest: %s", described(error))

    async def _explain_hidden_reply(self, message: discord.Message) -> None:
        """A move that is met with silence could lose on time. It may be chatter, so say this once a board."""
        quoted = requests.replied_message(message)
        if not quoted or not quoted.components or requests.chat_of(message).private:
            return
        if (message.author.id, quoted.id) not in self._told_of_hidden_replies:
            self._told_of_hidden_replies.append((message.author.id, quoted.id))
            await self._tell(message, wording.HIDDEN_REPLY)

    async def _tell(self, message: discord.Message, text: Text) -> None:
        await self._post_once(requests.chat_of(message), Reply(text), f"r{message.id}", str(message.id))

    async def _post_once(self, chat: Chat, reply: Reply, nonce: str, quotes: str | None = None) -> None:
        """For what is not in the outbox, and so has no second chance."""
        with suppress(TryLater, Unreachable, NoPictures):
            post = Post(chat, reply, 0, quotes=quotes)
            await (
                self._visits.send(post)
                if chat.guest
                else sending.send(self._client, post, nonce, self._time.now())
            )
