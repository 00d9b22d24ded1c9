"""One interaction, which must be answered once, within three seconds."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress

import discord

from bot.platforms.base import NoPictures, Post
from bot.platforms.discord import permissions, wording
from bot.platforms.discord.message import for_editing, for_sending
from bot.platforms.discord.trouble import TROUBLE, described
from bot.receipts import without_pictures
from bot.reply import Reply
from bot.request import Request
from storage.values import Chat

log = logging.getLogger(__name__)

PATIENCE = 2.0  # Seconds; the third is for the network.
TOKEN_LIFE = 15 * 60 - 10  # Seconds, less a margin for the call itself.


class Exchange:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._open_to: Chat | None = None  # Where a post may be the answer.
        self._senders_dms: Chat | None = None
        self._pressed = str(interaction.message.id) if interaction.message else None
        self._turn = asyncio.Lock()
        self._deferred = False
        self._deferred_in_public = False
        self._spent = False
        self._released = asyncio.Event()
        self.answer: str | None = None  # The message that the response made or stands for.
        self.led_to_post = False  # In its own chat, whether or not that was the response.
        self.task_ended = asyncio.Event()

    @property
    def is_answered(self) -> bool:
        return self.answer is not None

    def offer_to_posts(self, request: Request) -> None:
        self._open_to, self._senders_dms = request.chat, request.private_chat

    def keep_for_reply(self) -> None:
        self._open_to = None

    async def defer_in_time(self) -> None:
        await asyncio.sleep(PATIENCE)
        await self._defer(in_public=False)  # The answer may yet be a refusal.

    async def wait_for_task(self) -> None:
        """Discord shows who asked, and that the bot is thinking, until the result takes its place."""
        await self._defer(in_public=True)
        with suppress(TimeoutError):
            await asyncio.wait_for(self.task_ended.wait(), TOKEN_LIFE)

    async def carry(self, post: Post) -> str | None:
        """Make the post the answer, if it can be, and return its message's id."""
        if post.chat != self._open_to:
            is_own_file = post.chat == self._senders_dms and post.content.file and not post.edits
            return await self._hand_over(post.content) if is_own_file else None
        self.led_to_post = True
        if post.edits not in (None, self._pressed) or self._spent:
            return None
        # Discord hides from us the replies to an interaction's answer, and players reply to boards. A tap
        # needs no visible answer, so its new board goes out as an ordinary message where one can.
        is_new_board = post.awaits and not post.edits and not (post.chat.private or post.chat.guest)
        if is_new_board and self._pressed and not permissions.missing(self.interaction):
            return None
        self.check_uploads(post.content)
        return await self._answer(
            post.content, post.content.private, post.edits is not None, post.same_picture
        )

    def check_uploads(self, content: Reply) -> None:
        if (content.picture or content.file) and permissions.forbids_pictures(self.interaction):
            raise NoPictures

    async def make_way(self) -> None:
        """Return once the response is out, since no follow-up may come before it."""
        await (self.close() if self._open_to else self._released.wait())

    async def reply(self, reply: Reply) -> bool:
        """Whether the reply could be shown."""
        if permissions.forbids_pictures(self.interaction):
            reply = without_pictures(reply)
        replaces = reply.replaces and self._pressed is not None
        return await self._answer(reply, reply.private, replaces) is not None

    async def close(self) -> None:
        """Acknowledge, if nothing else has, or Discord would say that the interaction failed."""
        if self._pressed is None:
            await self.reply(Reply(wording.DONE, private=not self._deferred_in_public))
        async with self._turn:
            if not self._spent and not self._deferred:
                await self._attempt(self.interaction.response.defer())
            if not self._spent:
                self.answer = self._pressed
            self._spent = True

    def release(self) -> None:
        """Any direct reply is out, or has failed."""
        self._released.set()

    async def _defer(self, in_public: bool) -> None:
        async with self._turn:
            if not self._spent and not self._deferred:
                await self._attempt(self.interaction.response.defer(ephemeral=not in_public))
                self._deferred, self._deferred_in_public = self.interaction.response.is_done(), in_public

    async def _hand_over(self, content: Reply) -> str | None:
        """Show a file that is bound for the sender's DMs to them alone, here. Many keep their DMs closed."""
        await self._released.wait()
        if permissions.forbids_pictures(self.interaction):
            return None
        if not self._spent:
            return await self._answer(content, private=True, edit=False)
        return await self._attempt(self._follow_up(content, private=True))

    async def _answer(
        self, reply: Reply, private: bool, edit: bool, same_picture: bool = False
    ) -> str | None:
        async with self._turn:
            # What takes the place of a command's private deferral would be private too.
            is_hidden = self._deferred and not self._deferred_in_public and self._pressed is None
            if self._spent or (is_hidden and not private):
                return None
            self._spent = True
            shown = await self._attempt(
                self._edit(reply, same_picture) if edit else self._send(reply, private)
            )
            self.answer = self._pressed if self._deferred and self._pressed else shown
            return shown

    async def _edit(self, reply: Reply, same_picture: bool) -> str | None:
        if self._deferred:
            await self.interaction.edit_original_response(**for_editing(reply, same_picture))
        else:
            await self.interaction.response.edit_message(**for_editing(reply, same_picture))
        return self._pressed

    async def _send(self, reply: Reply, private: bool) -> str:
        if not self._deferred:
            sent = await self.interaction.response.send_message(**for_sending(reply), ephemeral=private)
            return str(sent.message_id)
        if private and self._deferred_in_public:
            await self.interaction.delete_original_response()  # Or the follow-up would take its place.
        elif self._pressed is None:
            return str((await self.interaction.edit_original_response(**for_editing(reply))).id)
        return await self._follow_up(reply, private)

    async def _follow_up(self, reply: Reply, private: bool) -> str:
        followup = await self.interaction.followup.send(**for_sending(reply), ephemeral=private, wait=True)
        return str(followup.id)

    async def _attempt[T](self, call: Awaitable[T]) -> T | None:
        try:
            return await call
        except TROUBLE as error:
            self._spent = True
            log.warning("Could not answer an interaction: %s", described(error))
            return None
