"""What players are yet to be told of their slow games."""

from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection, select

from storage.tables.core import notices


class Kind(StrEnum):
    WARNING = auto()
    TURN = auto()
    DRAW_OFFER = auto()
    TAKEBACK = auto()
    CHALLENGE = auto()
    RESULT = auto()


class Notice(NamedTuple):
    game_id: int
    kind: Kind
    number: int  # Which turn, or which offer.
    pinged: bool  # The game's own chat has mentioned them already.


def add(db: Connection, player_id: int, platform: str, notice: Notice, due_at: float) -> None:
    remove(db, player_id, notice.game_id, notice.kind)
    db.execute(
        notices.insert().values(player_id=player_id, platform=platform, due_at=due_at, **notice._asdict())
    )


def remove(db: Connection, player_id: int, game_id: int, kind: Kind) -> None:
    db.execute(notices.delete().filter_by(player_id=player_id, game_id=game_id, kind=kind))


def players_due(db: Connection, platform: str, moment: float) -> list[int]:
    due = notices.c.platform == platform, notices.c.due_at <= moment
    return list(db.scalars(select(notices.c.player_id).where(*due).distinct()))


def of_player(db: Connection, player_id: int, due_by: float = float("inf")) -> list[Notice]:
    query = (
        select(notices)
        .where(notices.c.player_id == player_id, notices.c.due_at <= due_by)
        .order_by(notices.c.game_id)
    )
    return [Notice(row.game_id, Kind(row.kind), row.number, row.pinged) for row in db.execute(query)]


def put_off(db: Connection, player_id: int, until: float) -> None:
    db.execute(notices.update().where(notices.c.player_id == player_id).values(due_at=until))


def clear(db: Connection, player_id: int, due_by: float = float("inf")) -> None:
    db.execute(notices.delete().where(notices.c.player_id == player_id, notices.c.due_at <= due_by))
