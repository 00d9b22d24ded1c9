"""Look-ups among finished games and the messages that show them."""

from sqlalchemy import Connection, exists, or_, select

from storage.records import Status
from storage.tables.core import boards, games, slots
from storage.tables.tournaments import tournaments
from storage.values import Chat


def last_finished(db: Connection, player_id: int, chat: Chat | None) -> tuple[int, float] | None:
    """The player's game that ended last, in this chat or in any, and when."""
    theirs = or_(games.c.white_id == player_id, games.c.black_id == player_id)
    query = select(games.c.id, games.c.ended_at).where(theirs, games.c.status == Status.OVER.value)
    if chat:
        shown = exists().where(boards.c.game_id == games.c.id, boards.c.chat == chat.key)
        held = exists().where(tournaments.c.id == games.c.tournament_id, tournaments.c.chat == chat.key)
        query = query.where(or_(shown, held))
    row = db.execute(query.order_by(games.c.ended_at.desc(), games.c.id.desc()).limit(1)).first()
    return None if row is None else (row.id, row.ended_at)


def slot_of(db: Connection, chat: Chat, message_id: str) -> str | None:
    return db.scalars(
        select(slots.c.name).where(slots.c.chat == chat.key, slots.c.message == message_id)
    ).first()
