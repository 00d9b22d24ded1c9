"""Discord's events as requests."""

import re
from collections.abc import Mapping
from hashlib import blake2s
from typing import Any

import discord

from bot.commands import COMMANDS
from bot.platforms.discord import examples, permissions
from bot.platforms.discord.message import BOARD_NAME
from bot.request import Attachment, Command, Press, Reaction, Request, Typed
from storage.values import Chat, Person

PLATFORM = "discord"
_MEANINGFUL_EMOJI = {"🤝", "👎", "🔥"}
_MENTION = re.compile(r"<@!?(\d+)>")
_TYPED_COMMAND = re.compile(r"(/?)(\w+)(?:\s+(.*))?", re.DOTALL)
_SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff\ufe0f]")

type User = discord.User | discord.Member


class NamesBot(Exception):
    """A command names a bot where it takes a player."""


def from_interaction(interaction: discord.Interaction, now: float) -> Request:
    data: Mapping[str, Any] = interaction.data or {}
    sender, channel = _person(interaction.user), interaction.channel
    chat = _chat(sender, interaction.guild_id, interaction.channel_id)
    if permissions.is_guest(interaction):
        chat = Chat(PLATFORM, str(interaction.channel_id), server=chat.server, guest=True)
    return Request(
        event_id=str(interaction.id),
        person=sender,
        chat=chat,
        at=min(interaction.created_at.timestamp(), now),
        input=Press(data["custom_id"]) if "custom_id" in data else _slash_command(data),
        about=str(interaction.message.id) if interaction.message else None,
        admin=permissions.is_admin(interaction.permissions),
        discreet=True,
        parent=_chat(sender, interaction.guild_id, channel.parent_id)
        if isinstance(channel, discord.Thread)
        else None,
    )


def focused_option(interaction: discord.Interaction) -> tuple[str, str]:
    """The name of the option being typed, and its text so far."""
    data: Mapping[str, Any] = interaction.data or {}
    return next((option["name"], option["value"]) for option in data["options"] if option.get("focused"))


def is_for(me: int, message: discord.Message) -> bool:
    if message.author.bot or message.is_system():
        return False
    return _guild_id(message) is None or me in message.raw_mentions or _replied_author_id(message) == me


def from_message(me: int, message: discord.Message, now: float) -> Request:
    sender, quoted = _person(message.author), replied_message(message)
    return Request(
        event_id=str(message.id),
        person=sender,
        chat=chat_of(message),
        at=min(message.created_at.timestamp(), now),
        input=_typed(me, message),
        about=str(quoted.id) if quoted and quoted.author.id == me else None,
        own_message=str(message.id),
        replied_to=_person(quoted.author) if quoted and not quoted.author.bot else None,
    )


def chat_of(message: discord.Message) -> Chat:
    return _chat(_person(message.author), _guild_id(message), message.channel.id)


def replied_message(message: discord.Message) -> discord.Message | None:
    quoted = message.reference and message.reference.resolved
    return quoted if isinstance(quoted, discord.Message) else None


def meaningful_emoji(me: int, event: discord.RawReactionActionEvent) -> str | None:
    """The emoji, if someone else put it on a message that may be ours and it can mean anything."""
    emoji = _SKIN_TONE.sub("", event.emoji.name)
    on_ours = event.message_author_id in (me, None)
    return emoji if emoji in _MEANINGFUL_EMOJI and on_ours and event.user_id != me else None


def from_reaction(event: discord.RawReactionActionEvent, user: User, emoji: str, at: float) -> Request:
    sender = _person(user)
    return Request(
        # A reaction has no id of its own. This one is stored, so it must not show who made it.
        event_id=blake2s(f"{event.message_id}:{user.id}:{emoji}".encode(), digest_size=12).hexdigest(),
        person=sender,
        chat=_chat(sender, event.guild_id, event.channel_id),
        at=at,
        input=Reaction(emoji),
        about=str(event.message_id),
    )


def _person(user: User) -> Person:
    # Not the nickname: a player has one name in all chats, and one server's would show in another.
    return Person(PLATFORM, str(user.id), user.global_name or user.name)


def _chat(sender: Person, guild_id: int | None, channel_id: int | None) -> Chat:
    return sender.private_chat if guild_id is None else Chat(PLATFORM, str(channel_id), server=str(guild_id))


def _guild_id(message: discord.Message) -> int | None:
    # No channel is cached, and `message.guild` is None in a server that was joined since start-up.
    return message.guild.id if message.guild else getattr(message.channel, "guild_id", None)


def _replied_author_id(message: discord.Message) -> int | None:
    quoted = replied_message(message)
    return quoted.author.id if quoted else None


def _slash_command(data: Mapping[str, Any]) -> Command:
    given = {
        option["name"]: option["value"] for option in data.get("options", ()) if not option.get("focused")
    }
    declared = COMMANDS[data["name"]].options if data["name"] in COMMANDS else ()
    options = [option for option in declared if option.name in given and not option.file]
    words = " ".join(f"{option.prefix}{given[option.name]}" for option in options if not option.person)
    resolved = data.get("resolved", {})
    # Autocomplete may come with nobody resolved.
    named = [given[option.name] for option in options if option.person and resolved]
    files = (
        Attachment(file["filename"], file["size"], file["url"])
        for file in resolved.get("attachments", {}).values()
    )
    return Command(
        data["name"],
        words,
        tuple(_resolved_player(resolved, user_id) for user_id in named),
        next(files, None),
    )


def _resolved_player(resolved: Mapping[str, Any], user_id: str) -> Person:
    user = resolved["users"][user_id]
    if user.get("bot"):
        raise NamesBot
    return Person(PLATFORM, user_id, user.get("global_name") or user["username"])


def _typed(me: int, message: discord.Message) -> Command | Typed:
    command = _TYPED_COMMAND.fullmatch(_MENTION.sub(" ", message.content).strip())
    # After the bot's name, a command needs no slash.
    is_called = re.match(rf"<@!?{me}>", message.content) is not None
    if not command or not (command[1] or (is_called and command[2].lower() in COMMANDS)):
        text = re.sub(rf"<@!?{me}>", " ", message.content).strip()
        is_greeting = is_called and not message.reference and not any(map(str.isdigit, text))
        return Command("start") if is_greeting else Typed(text)
    name = command[2].lower()
    words = examples.as_words(name, command[3] or "")
    # `mentions` alone would include whoever a reply pings.
    users = [user for user in message.mentions if user.id != me and user.id in message.raw_mentions]
    if any(user.bot for user in users):
        raise NamesBot
    quoted = replied_message(message)
    # The picture of a board that it replies to is not what the sender means.
    earlier = [file for file in quoted.attachments if file.filename != BOARD_NAME] if quoted else []
    files = (Attachment(file.filename, file.size, file.url) for file in message.attachments or earlier)
    # Line ends are kept, since they close a comment in a pasted record.
    return Command(
        name, re.sub(r"[^\S\n]+", " ", words).strip(), tuple(map(_person, users)), next(files, None)
    )
