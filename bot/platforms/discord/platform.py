"""Discord as delivery sees it."""

import asyncio
from typing import override

import discord

from bot.platforms.base import Chore, Platform, Post, SetupError
from bot.platforms.discord import files, sending, threads
from bot.platforms.discord.client import Client
from bot.platforms.discord.exchange import Exchange
from bot.platforms.discord.gateway import WRONG_TOKEN, Gateway, Shard, log_in
from bot.platforms.discord.inbox import Inbox
from bot.platforms.discord.requests import PLATFORM
from bot.platforms.discord.visits import Visits
from bot.reply import Reply
from bot.request import Attachment, Request
from bot.service import Service
from bot.shards import Shards
from bot.time import Time
from storage.values import Chat


class Discord(Platform):
    name = PLATFORM
    button_rows = 5

    def __init__(self, token: str, time: Time, shards: Shards | None = None) -> None:
        self._shards = shards or Shards()
        self.client = Client(self._shards)
        self._token = token
        self._time = time
        self._exchanges: dict[str, Exchange] = {}  # The interactions in hand, by event id.
        self._visits = Visits(time)

    @property
    @override
    def links(self) -> list[str]:
        return [self._link(shard) for shard in range(self._shards.count)]

    @property
    @override
    def own_links(self) -> list[str]:
        return [self._link(shard) for shard in self._shards.own]

    @override
    def link_of(self, chat: Chat) -> str:
        return self._link(self._shards.of(chat))

    def _link(self, shard: int) -> str:
        return self.name if self._shards.count == 1 else f"{self.name} {shard} of {self._shards.count}"

    def listen(self, service: Service) -> Inbox:
        """Send the client's events to the service."""
        return Inbox(self.client, service, self._time, self._exchanges, self._visits)

    @override
    async def serve(self, service: Service) -> None:
        """Run until cancelled."""
        if self.client.is_closed():
            self.client = Client(self._shards)
        async with self.client:
            inbox = self.listen(service)
            await log_in(self.client, self._token, self._time)
            gateways = [
                Gateway(self.client, inbox, service, self._time, Shard(number, self._link(number)))
                for number in self._shards.own
            ]
            connections = [asyncio.create_task(gateway.run()) for gateway in gateways]
            try:
                await asyncio.gather(*connections)
            finally:
                for connection in connections:
                    connection.cancel()
                await asyncio.wait(connections)

    @override
    async def identify(self) -> str:
        async with self.client:
            try:
                return (await self.client.http.static_login(self._token))["username"]
            except discord.LoginFailure, ValueError:
                raise SetupError(WRONG_TOKEN) from None

    @override
    def answers_itself(self, request: Request, reply: Reply) -> bool:
        exchange = self._exchanges.get(request.event_id)
        if exchange:
            exchange.keep_for_reply()
        return exchange is not None

    @override
    def task_ended(self, cause: str) -> None:
        if exchange := self._exchanges.get(cause):
            exchange.task_ended.set()

    @override
    async def send(self, post: Post) -> str:
        exchange = self._exchanges.get(post.cause or "")
        if exchange and (carried := await exchange.carry(post)):
            return carried
        if not post.chat.guest:
            return await sending.send(self.client, post, str(post.number), self._time.now())
        if exchange and str(exchange.interaction.channel_id) == post.chat.id:
            await exchange.make_way()
        return await self._visits.send(post)

    @override
    async def download(self, file: Attachment, most: int) -> bytes:
        return await files.download(self.client, file, most)

    @override
    async def open_thread(self, chat: Chat, title: str) -> Chat | None:
        return await threads.open_thread(self.client, chat, title)

    @override
    async def tidy(self, chat: Chat, chore: Chore) -> None:
        await (self._visits.tidy(chat, chore) if chat.guest else sending.tidy(self.client, chat, chore))
