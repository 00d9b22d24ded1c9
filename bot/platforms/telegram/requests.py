"""Telegram's updates as requests."""

from dataclasses import replace

import telegram
from telegram import (
    Bot,
    InlineQuery,
    Message,
    MessageEntity,
    MessageReactionUpdated,
    ReactionTypeEmoji,
    Update,
    User,
)

from bot.commands import COMMANDS
from bot.platforms.telegram import inline
from bot.request import Attachment, Command, Press, Reaction, Request, Typed
from storage.values import Chat, Person

PLATFORM = "telegram"
# Edited messages are left out, or correcting an old command would run it again.
KINDS = ("message", "callback_query", "message_reaction", "inline_query")


def from_update(me: Bot, update: Update, pressed_after: float) -> list[Request]:
    """What the update asks of this bot. Presses carry no date, so they are dated `pressed_after`."""
    event_id = f"{PLATFORM}:{me.id}:{update.update_id}"
    if update.message:
        return _message(me, event_id, update.message)
    if update.message_reaction:
        return _reactions(event_id, update.message_reaction)
    if (query := update.callback_query) and (pressed := query.message):
        chat = _chat_of(pressed) if isinstance(pressed, Message) else _chat(pressed.chat)
        person, press = _person(query.from_user), Press(query.data or "")
        return [Request(event_id, person, chat, pressed_after, press, str(pressed.message_id))]
    if query and (message := query.inline_message_id):
        chat, press = Chat(PLATFORM, message, single=True), inline.press_of(query.data or "", me.token)
        return [Request(event_id, _person(query.from_user), chat, pressed_after, press, message)]
    return []


def _message(me: Bot, event_id: str, message: Message) -> list[Request]:
    sender, anonymous = message.from_user, message.sender_chat is not None
    if not sender or (sender.is_bot and not anonymous):
        return []
    about = replied_to = None
    # In a topic, a message that answers nothing arrives as a reply to the topic's opener.
    if (earlier := message.reply_to_message) and earlier.from_user and not earlier.forum_topic_created:
        if earlier.from_user.id == me.id:
            about = str(earlier.message_id)
        elif not earlier.from_user.is_bot and not earlier.sender_chat:
            replied_to = _person(earlier.from_user)
    chat = _chat_of(message)
    if not (said := _said(me, message, chat, is_reply=about is not None)):
        return []
    request = Request(
        event_id,
        _person(sender),
        chat,
        message.date.timestamp(),
        said,
        about=about,
        own_message=str(message.message_id),
        replied_to=replied_to,
        admin=message.sender_chat == message.chat,  # Only admins can speak in the group's own name.
        anonymous=anonymous,
    )
    return [request]


def _said(me: Bot, message: Message, chat: Chat, is_reply: bool) -> Command | Typed | None:
    if message.group_chat_created or any(user.id == me.id for user in message.new_chat_members):
        return Command("help" if message.sender_chat else "start")  # /start greets someone by name.
    text, entities = message.text, message.entities
    if message.forward_origin:
        text, entities = None, ()  # The words are somebody else's.
    elif message.document:
        text, entities = message.caption, message.caption_entities
    file = _attachment(message)
    if text and any(entity.type == MessageEntity.BOT_COMMAND and not entity.offset for entity in entities):
        command = _command(me, text, entities, chat)
        return command and replace(command, file=file or _attachment(message.reply_to_message))
    if file:
        return Command("import", file=file) if chat.private and file.name.lower().endswith(".pdn") else None
    return Typed(text) if text and (is_reply or chat.private) else None


def _command(me: Bot, text: str, entities: tuple[MessageEntity, ...], chat: Chat) -> Command | None:
    units = text.encode("utf-16-le")

    def between(start: int, end: int) -> str:
        return units[2 * start : 2 * end].decode("utf-16-le", "replace")

    my_name = me.username.lower()
    position = next(entity.length for entity in entities if entity.type == MessageEntity.BOT_COMMAND)
    name, _, addressee = between(1, position).lower().partition("@")
    ours = addressee == my_name if addressee else chat.private or name in COMMANDS
    if not ours:
        return None
    words, mentioned = [], []
    for entity in entities:
        if entity.type not in (MessageEntity.MENTION, MessageEntity.TEXT_MENTION):
            continue
        if not entity.user and between(entity.offset + 1, entity.offset + entity.length).isdigit():
            continue  # A piece entering the board, such as @13.
        words.append(between(position, entity.offset))
        position = entity.offset + entity.length
        username = between(entity.offset + 1, position)
        if entity.user:
            mentioned.append(_person(entity.user))
        elif username.lower() != my_name:
            mentioned.append(Person(PLATFORM, "", f"@{username}", username))
    words.append(between(position, len(units)))
    return Command(name, " ".join(filter(None, map(str.strip, words))), tuple(mentioned))


def typing_inline(query: InlineQuery, now: float) -> Request:
    """The message that it may become has no id yet."""
    return Request(
        query.id, _person(query.from_user), Chat(PLATFORM, "", single=True), now, Typed(query.query)
    )


def migration(update: Update) -> tuple[Chat, Chat] | None:
    """A group's old and new identity. Both announce the change, in no sure order."""
    message = update.message
    if not message or not (message.migrate_to_chat_id or message.migrate_from_chat_id):
        return None
    old, new = message.migrate_from_chat_id or message.chat_id, message.migrate_to_chat_id or message.chat_id
    return Chat(PLATFORM, str(old)), Chat(PLATFORM, str(new))


def _reactions(event_id: str, change: MessageReactionUpdated) -> list[Request]:
    if not change.user:
        return []
    # Telegram does not say which topic the message is in.
    person, chat, at = _person(change.user), _chat(change.chat), change.date.timestamp()
    return [
        Request(f"{event_id}:{index}", person, chat, at, Reaction(added.emoji), str(change.message_id))
        for index, added in enumerate(change.new_reaction)
        if isinstance(added, ReactionTypeEmoji) and added not in change.old_reaction
    ]


def _attachment(message: Message | None) -> Attachment | None:
    if not message or not (document := message.document):
        return None
    return Attachment(document.file_name or "", document.file_size or 0, document.file_id)


def _person(user: User) -> Person:
    return Person(PLATFORM, str(user.id), user.full_name, user.username or "")


def _chat_of(message: Message) -> Chat:
    # A chain of replies has a thread id too, which is refused when sending.
    return _chat(message.chat, str(message.message_thread_id) if message.is_topic_message else "")


def _chat(chat: telegram.Chat, topic: str = "") -> Chat:
    if chat.type == chat.PRIVATE:
        return Chat(PLATFORM, str(chat.id), private=True)
    return Chat(PLATFORM, str(chat.id), topic)
