"""Look-ups among the messages that show finished games."""

from sqlalchemy import Connection, select

from storage.tables.core import slots
from storage.values import Chat


def slot_of(db: Connection, chat: Chat, message_id: str) -> str | None:
    return db.scalars(
        select(slots.c.name).where(slots.c.chat == chat.key, slots.c.message == message_id)
    ).first()
