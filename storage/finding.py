"""Which games: by player, by chat, by code and by deadline. These give ids."""

from collections.abc import Iterator
from itertools import batched

from sqlalchemy import Connection, Select, bindparam, exists, select, true, union_all

from storage import lost_time
from storage.backends import starts_with
from storage.records import Status
from storage.tables.core import boards, games
from storage.values import Chat

_OF_PLAYER = union_all(
    *(
        select(games.c.id).where(seat == bindparam("player"), games.c.status == bindparam("status"))
        for seat in (games.c.white_id, games.c.black_id)
    )
).subquery()
_OF_PLAYER_IN_CHAT = (
    select(_OF_PLAYER.c.id)
    .where(exists().where(boards.c.game_id == _OF_PLAYER.c.id, boards.c.chat == bindparam("chat")))
    .order_by(_OF_PLAYER.c.id)
)
_PAST_DEADLINE, _PAST_WARNING = (
    select(games.c.id).where(
        games.c.waits_on == bindparam("platform"),
        column < bindparam("moment", type_=column.type) - lost_time.on(bindparam("platform")),
    )
    for column in (games.c.deadline, games.c.warn_at)
)


def of_player(db: Connection, player_id: int, status: Status, chat: Chat | None = None) -> list[int]:
    query = _OF_PLAYER_IN_CHAT if chat else select(_OF_PLAYER.c.id).order_by(_OF_PLAYER.c.id)
    return list(db.scalars(query, {"player": player_id, "status": status.value, "chat": chat and chat.key}))


def last_shown(db: Connection, chat: Chat, status: Status, most: int = 1) -> list[int]:
    query = _latest(status).where(boards.c.chat == chat.key, boards.c.open == status.is_open).limit(most)
    return list(db.scalars(query))


def last_unfinished(db: Connection, platform_prefix: str) -> int | None:
    among = starts_with(db, games.c.waits_on, platform_prefix)
    return db.scalar(_latest(Status.PLAYING).where(among).limit(1))


def by_code(db: Connection, code: str) -> int | None:
    return db.scalars(select(games.c.id).where(games.c.code == code)).first()


def overdue(db: Connection, platform: str, moment: float) -> list[int]:
    return list(db.scalars(_PAST_DEADLINE, {"platform": platform, "moment": moment}))


def to_warn(db: Connection, platform: str, moment: float) -> list[int]:
    return list(db.scalars(_PAST_WARNING, {"platform": platform, "moment": moment}))


def quick_and_running(db: Connection, platform: str) -> list[int]:
    running = games.c.status == Status.PLAYING.value, games.c.quick == true(), ~games.c.paused
    return list(db.scalars(select(games.c.id).where(games.c.waits_on == platform, *running)))


def with_deadline(db: Connection, platform: str) -> list[int]:
    return overdue(db, platform, float("inf"))


def seat_chats(db: Connection, game_ids: list[int]) -> Iterator[tuple[int, list[Chat]]]:
    """Each game's id, with the chats that it is played from."""
    for some in batched(game_ids, 1000, strict=False):
        query = select(games.c.id, games.c.white_chat, games.c.black_chat).where(games.c.id.in_(some))
        for game_id, *keys in db.execute(query).all():
            yield game_id, [Chat.from_key(key) for key in keys if key]


def _latest(status: Status) -> Select[int]:
    return (
        select(boards.c.game_id)
        .join(games, games.c.id == boards.c.game_id)
        .where(games.c.status == status.value)
        .order_by(boards.c.shown_at.desc(), boards.c.game_id.desc())
    )
