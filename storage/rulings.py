"""The record of a tournament's rulings and withdrawals. It holds ids, and no names."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, select

from storage import players
from storage.players import Player
from storage.tables.tournaments import rulings


class Act(StrEnum):
    EXTEND = auto()
    POSTPONE = auto()
    WITHDRAW = auto()
    LEAVE = auto()
    DROP = auto()  # For missing rounds. It is `by` the absent player.
    ADMIT = auto()
    REINSTATE = auto()
    CORRECT = auto()
    CANCEL = auto()


class Ruling(NamedTuple):
    at: float
    act: Act
    by: Player
    about: Player | None = None
    game_id: int | None = None
    detail: str = ""  # Seconds, or the scores before and after.


def add(db: Connection, tournament_id: int, ruling: Ruling) -> None:
    at, act, by, about, game_id, detail = ruling
    ids = {"tournament_id": tournament_id, "by_id": by.id, "about_id": about and about.id, "game_id": game_id}
    db.execute(rulings.insert().values(at=at, act=act.value, detail=detail, **ids))


def newest_first(db: Connection, tournament_id: int, skip: int, most: int) -> list[Ruling]:
    query = select(rulings).where(rulings.c.tournament_id == tournament_id).order_by(rulings.c.id.desc())
    return _load(db, query.offset(skip).limit(most))


def on_result(db: Connection, tournament_id: int, game_id: int) -> list[Ruling]:
    """Those that decided this game or changed its score, in order."""
    query = select(rulings).filter_by(tournament_id=tournament_id, game_id=game_id)
    return _load(db, query.where(rulings.c.act != Act.EXTEND.value).order_by(rulings.c.id))


def _load(db: Connection, query: Select[Any]) -> list[Ruling]:
    return [
        Ruling(
            row.at,
            Act(row.act),
            players.load(db, row.by_id),
            players.load(db, row.about_id) if row.about_id else None,
            row.game_id,
            row.detail,
        )
        for row in db.execute(query).all()
    ]
