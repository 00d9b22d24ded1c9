"""Sending, editing and tidying with the bot's own token."""

import logging

import discord

from bot.platforms.base import Chore, NoPictures, Post, TryLater
from bot.platforms.discord import trouble
from bot.platforms.discord.message import for_editing, for_sending
from storage.values import Chat

log = logging.getLogger(__name__)

_CANNOT_BE_EDITED = {trouble.UNKNOWN_MESSAGE, trouble.TOO_MANY_OLD_EDITS, trouble.THREAD_ARCHIVED}
_OLD = 3600  # Seconds, after which edits to a message are capped.


async def send(client: discord.Client, post: Post, nonce: str, now: float) -> str:
    if client.is_closed() or client.user is None:
        raise TryLater
    try:
        channel = await _channel(client, post.chat)
        if post.edits and await _edited(channel.get_partial_message(int(post.edits)), post, now):
            return post.edits
        return str((await _posted(channel, post, nonce)).id)
    except trouble.TROUBLE as error:
        # Discord does not say which permission is missing. If it is another, the text board fails too.
        has_upload = post.content.picture or post.content.file
        if has_upload and getattr(error, "code", None) == trouble.MISSING_PERMISSIONS:
            raise NoPictures from None
        raise trouble.for_delivery(error) from None


async def tidy(client: discord.Client, chat: Chat, chore: Chore) -> None:
    if client.is_closed() or client.user is None:
        raise TryLater
    try:
        message = (await _channel(client, chat)).get_partial_message(int(chore.message))
        match chore.task:
            case "delete":
                await message.delete()
            case "remove buttons":
                await message.edit(view=None)
            case "add reaction":
                await message.add_reaction(chore.emoji)
            case "remove reaction":
                await message.remove_reaction(chore.emoji, client.user)
    except trouble.TROUBLE as error:
        # Nothing depends on a chore, and a second try would hold up the chat's next board.
        log.debug("Could not %s: %s", chore.task, trouble.described(error))


async def _channel(client: discord.Client, chat: Chat) -> discord.PartialMessageable:
    channel_id = (await client.create_dm(discord.Object(chat.id))).id if chat.private else int(chat.id)
    return client.get_partial_messageable(channel_id)


async def _edited(message: discord.PartialMessage, post: Post, now: float) -> bool:
    try:
        await message.edit(**for_editing(post.content, post.same_picture))
    except discord.RateLimited:
        # The library drops the code of a long 429, so age must tell whether this is the cap on old edits.
        if now - message.created_at.timestamp() < _OLD:
            raise
        return False
    except discord.HTTPException as error:
        if error.code not in _CANNOT_BE_EDITED:
            raise
        return False
    return True


async def _posted(channel: discord.PartialMessageable, post: Post, nonce: str) -> discord.Message:
    if post.quotes:
        quoted = discord.MessageReference(
            message_id=int(post.quotes), channel_id=channel.id, fail_if_not_exists=False
        )
        try:
            return await channel.send(**for_sending(post.content), nonce=nonce, reference=quoted)
        except discord.HTTPException as error:
            if error.code != trouble.REPLY_NEEDS_HISTORY:
                raise
    return await channel.send(**for_sending(post.content), nonce=nonce, silent=post.silent)
