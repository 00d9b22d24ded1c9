"""The bot's messages in each chat, and carrying a chat over to a new id."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, exists, func, select

from storage.backends import starts_with
from storage.tables.core import IS_OFFER, boards, games, messages, outbox, slots, spaces
from storage.tables.imports import imports
from storage.tables.tournaments import tournaments
from storage.values import Chat

_COLUMNS = select(messages.c.chat, messages.c.id, messages.c.game_id, messages.c.offer, messages.c.number)
_FIND = _COLUMNS.where(messages.c.chat == bindparam("chat"), messages.c.id == bindparam("id"))
_OPEN = _COLUMNS.where(messages.c.game_id == bindparam("game"), messages.c.open == True)  # noqa: E712
_LATEST = (
    select(messages.c.game_id, messages.c.number, messages.c.asked_for, messages.c.posted_at)
    .where(messages.c.chat == bindparam("chat"), messages.c.posted_at <= bindparam("before"))
    .order_by(messages.c.posted_at.desc(), func.length(messages.c.id).desc(), messages.c.id.desc())
    .limit(100)
)


class Posted(NamedTuple):
    game_id: int
    revision: int  # Of a board.
    called_up: bool  # A board that a private chat's owner asked for or moved on, or that the mover asked for.
    at: float


@dataclass(frozen=True, slots=True)
class GameMessage:
    chat: Chat
    id: str
    game_id: int
    offer: Literal["draw", "huff"] | None = None  # What a reaction to it answers.
    number: int = 0  # Which one: the draw offer's number, or the huff's revision.


def add_message(db: Connection, message: GameMessage, now: float, called_up: bool) -> None:
    # A platform that drops a resend gives the first message's id again.
    if not find_message(db, message.chat, message.id):
        values = {
            "id": message.id,
            "game_id": message.game_id,
            "offer": message.offer,
            "number": message.number,
        }
        db.execute(
            messages.insert(),
            {
                "chat": message.chat.key,
                "open": bool(message.offer),
                "posted_at": now,
                "asked_for": called_up,
                **values,
            },
        )


def find_message(db: Connection, chat: Chat, message_id: str) -> GameMessage | None:
    row = db.execute(_FIND, {"chat": chat.key, "id": message_id}).first()
    return None if row is None else GameMessage(chat, *row[1:])


def latest_messages(db: Connection, chat: Chat, before: float) -> list[Posted]:
    """The last few that belong to games, the newest first."""
    return [Posted(*row) for row in db.execute(_LATEST, {"chat": chat.key, "before": before})]


def mark_called_up(db: Connection, chat: Chat, message_id: str) -> None:
    db.execute(messages.update().filter_by(chat=chat.key, id=message_id).values(asked_for=True))


def message_in_slot(db: Connection, chat: Chat, name: str) -> str | None:
    return db.scalars(select(slots.c.message).where(slots.c.chat == chat.key, slots.c.name == name)).first()


def fill_slot(db: Connection, chat: Chat, name: str, message_id: str) -> None:
    db.execute(slots.delete().where(slots.c.chat == chat.key, slots.c.name == name))
    db.execute(slots.insert().values(chat=chat.key, name=name, message=message_id))


def with_topic(db: Connection, chat: Chat, message_id: str) -> Chat:
    """The chat, or whichever of its topics holds the message, if that is an offer."""
    among = starts_with(db, messages.c.chat, chat.key)
    key = db.scalar(select(messages.c.chat).where(IS_OFFER, among, messages.c.id == message_id))
    return Chat.from_key(key) if key else chat


def open_offers(db: Connection, game_id: int) -> list[GameMessage]:
    """The messages that still invite a reaction."""
    return [GameMessage(Chat.from_key(row[0]), *row[1:]) for row in db.execute(_OPEN, {"game": game_id})]


def close_offer(db: Connection, message: GameMessage) -> None:
    here = messages.c.chat == message.chat.key, messages.c.id == message.id
    db.execute(messages.update().where(*here).values(open=False))


def move_chat(db: Connection, old: Chat, new: Chat) -> None:
    """Carry a chat's games over to its new id. Its messages stay behind."""
    shown_here = games.c.id.in_(select(boards.c.game_id).where(boards.c.chat == old.key))
    for seat in (games.c.white_chat, games.c.black_chat):
        db.execute(games.update().where(shown_here, seat == old.key).values({seat: new.key}))
    db.execute(messages.delete().where(messages.c.chat == old.key))
    db.execute(
        boards.update().where(boards.c.chat == old.key).values(chat=new.key, message=None, reachable=True)
    )
    db.execute(
        spaces.update()
        .where(spaces.c.key == old.space, ~exists().where(spaces.alias().c.key == new.space))
        .values(key=new.space)
    )
    for table in (outbox, tournaments, imports):
        db.execute(table.update().where(table.c.chat == old.key).values(chat=new.key))
