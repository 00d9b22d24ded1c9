"""Text and buttons as Telegram takes them. Styles travel beside the text, so nothing needs escaping."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity, User

from bot.reply import Keyboard
from bot.text import Block, Bold, Code, Countdown, Mention, Place, Span, StartLink, Text
from storage.values import Chat

CAPTION_LENGTH = 1024
MESSAGE_LENGTH = 4096
TOAST_LENGTH = 200

# Telegram turns @words into pings and addresses into links wherever it finds them, except in code.
_SELF_LINKING = re.compile(r"((?<!\w)@\w+|\b\w+://\S+|(?<![\w.-])[\w.-]*\w\.[^\W\d_]{2,})")
_SUPERGROUP_ID = re.compile(r"-100(?=\d{10}$)0*(\d+)")
_PAST_THE_NEWEST = 999_999_999
_BUTTON_STYLES = {"plain": None, "good": "success", "danger": "danger"}

type _Style = dict[str, Any]  # The fields of an entity, without its place.


def width(text: str) -> int:
    """Length as Telegram counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def clipped(text: str, limit: int) -> str:
    if width(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def styled(text: Text, limit: int, bot_username: str) -> tuple[str, list[MessageEntity]]:
    """The text and its entities, cut short if it would be refused for its length."""
    pieces = [piece for span in text for piece in _pieces(span, bot_username)]
    whole = clipped("".join(words for words, _ in pieces), limit)
    entities = []
    start, last = 0, width(whole)
    for words, style in pieces:
        end = min(start + width(words), last)
        if style and end > start:
            entities.append(MessageEntity(offset=start, length=end - start, **style))
        start = end
    return whole, entities


def keyboard(buttons: Keyboard) -> InlineKeyboardMarkup | None:
    rows = [
        [
            InlineKeyboardButton(
                button.label, callback_data=button.payload, style=_BUTTON_STYLES[button.tone]
            )
            for button in row
        ]
        for row in buttons
    ]
    return InlineKeyboardMarkup(rows) if rows else None


def _pieces(span: Span, bot_username: str) -> Iterator[tuple[str, _Style]]:
    match span:
        case str():
            yield from _literal(span, {})
        case Bold(words):
            yield from _literal(words, {"type": "bold"})
        case Code(words):
            yield words, {"type": "code"}
        case Block(words):
            yield words, {"type": "pre"}
        case Mention(person) if person.id:
            yield person.name, {"type": "text_mention", "user": User(int(person.id), person.name, False)}
        case Mention(person):
            yield f"@{person.username}", {}
        case Countdown(at, words):
            moment = datetime.fromtimestamp(at, UTC)
            yield words, {"type": "date_time", "unix_time": moment, "date_time_format": "r"}
        case StartLink(code):
            yield f"https://t.me/{bot_username}?start={code}", {}
        case Place(chat, name) if link := _link_to(chat):
            yield name, {"type": "text_link", "url": link}
        case Place(name=name):
            yield from _literal(name, {})


def _link_to(chat: Chat) -> str | None:
    """Only a supergroup has an address. It names a message: a topic's opener, or one past the newest."""
    supergroup = _SUPERGROUP_ID.fullmatch(chat.id) if chat.is_on("telegram") else None
    return supergroup and f"https://t.me/c/{supergroup[1]}/{chat.topic or _PAST_THE_NEWEST}"


def _literal(words: str, style: _Style) -> Iterator[tuple[str, _Style]]:
    for index, part in enumerate(_SELF_LINKING.split(words)):
        yield part, {"type": "code"} if index % 2 else style
