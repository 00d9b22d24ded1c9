"""Loading and saving one game."""

import json
from typing import Any, NamedTuple

from sqlalchemy import Connection, RowMapping, bindparam, select

from rules.clocks import Clock, read_time_control
from rules.fen import write_position
from rules.game import Side
from rules.variants import VARIANTS
from storage import lost_time
from storage.game_state import from_json, to_json
from storage.players import Player, from_row
from storage.records import GameRecord, LiveBoard, Seat, Status
from storage.tables.core import actions, boards, games, players
from storage.values import Chat

_COLOURS = {Side.WHITE: "white", Side.BLACK: "black"}
_PLAIN_FIELDS = (
    "start", "created_at", "revision", "sides_chosen", "invited_username", "code", "rematch_id", "paused",
    "rated", "ended_at", "tournament_id", "queue_id",
)  # fmt: skip
_BOARD_FIELDS = ("style", "reachable", "message", "revision", "posted_at", "shown_at")
_MOMENTS = {column.name for column in lost_time.MOMENTS}
_white, _black = players.alias("white"), players.alias("black")
# One row for each of the game's boards.
_LOAD = (
    select(
        *(column for column in games.c if column.name not in _MOMENTS),
        *((column + lost_time.on(games.c.waits_on)).label(column.name) for column in lost_time.MOMENTS),
        *(
            column.label(f"{seat.name}_player_{column.name}")
            for seat in (_white, _black)
            for column in seat.c
        ),
        *(boards.c[name].label(f"board_{name}") for name in ("chat", *_BOARD_FIELDS)),
    )
    .outerjoin(_white, _white.c.id == games.c.white_id)
    .outerjoin(_black, _black.c.id == games.c.black_id)
    .outerjoin(boards, boards.c.game_id == games.c.id)
    .where(games.c.id == bindparam("game"))
)
_AS_STORED = {
    column: bindparam(f"real_{column.name}", type_=column.type) - lost_time.on(bindparam("platform"))
    for column in lost_time.MOMENTS
}
_ADD = games.insert().values(_AS_STORED).returning(games.c.id)
_SAVE = games.update().where(games.c.id == bindparam("game")).values(_AS_STORED)
_SAVE_BOARD = boards.update().where(boards.c.game_id == bindparam("game"), boards.c.chat == bindparam("key"))
_CLOSE_BOARDS = boards.update().where(boards.c.game_id == bindparam("game")).values(open=False)
_ADD_ACTION = actions.insert()


class StoredAction(NamedTuple):
    revision: int
    kind: str
    text: str
    position: str  # After it, as `write_position` gives it.


def load(db: Connection, game_id: int) -> GameRecord | None:
    rows = db.execute(_LOAD, {"game": game_id}).mappings().all()
    if not rows:
        return None
    row = rows[0]
    banks = row["white_bank"], row["black_bank"]
    return GameRecord(
        id=game_id,
        game=from_json(VARIANTS[row["variant"]], json.loads(row["state"])),
        clock=Clock(read_time_control(row["time_control"]), banks, row["clock_started"], row["refunds"]),
        seats={side: _seat(row, colour) for side, colour in _COLOURS.items() if row[f"{colour}_id"]},
        challenger=Side(row["challenger"]),
        rating_changes={Side(side): (old, new) for side, old, new in json.loads(row["rating_changes"])},
        plans=json.loads(row["plans"]),
        absent=set(map(Side, json.loads(row["absent"]))),
        asks_takeback=None if row["asks_takeback"] is None else Side(row["asks_takeback"]),
        status=Status(row["status"]),
        warn_at=row["warn_at"],
        boards={board.chat: board for board in (_board(row) for row in rows if row["board_chat"])},
        **{name: row[name] for name in _PLAIN_FIELDS},
    )


def save(db: Connection, record: GameRecord) -> None:
    if record.id:
        db.execute(_SAVE, {"game": record.id, **_columns(record)})
        if not record.status.is_open:
            db.execute(_CLOSE_BOARDS, {"game": record.id})
    else:
        record.id = db.execute(_ADD, _columns(record)).scalar_one()


def save_board(db: Connection, record: GameRecord, board: LiveBoard) -> None:
    values = {name: getattr(board, name) for name in _BOARD_FIELDS} | {"open": record.status.is_open}
    if board.chat in record.boards:
        db.execute(_SAVE_BOARD, {"game": record.id, "key": board.chat.key, **values})
    else:
        db.execute(boards.insert(), {"game_id": record.id, "chat": board.chat.key, **values})
    record.boards[board.chat] = board


def remove_board(db: Connection, record: GameRecord, chat: Chat) -> None:
    db.execute(boards.delete().where(boards.c.game_id == record.id, boards.c.chat == chat.key))
    del record.boards[chat]


def add_action(
    db: Connection, record: GameRecord, by: Player | None, kind: str, text: str, at: float
) -> None:
    """Keep the action that made this revision, with the position after it."""
    position = write_position(record.game.variant.board, record.game.position)
    key = {"game_id": record.id, "revision": record.revision, "player_id": by and by.id}
    db.execute(_ADD_ACTION, {**key, "kind": kind, "text": text, "position": position, "at": at})


def actions_of(db: Connection, game_id: int) -> list[StoredAction]:
    """The moves, huffs and forces, in order."""
    query = select(actions.c.revision, actions.c.kind, actions.c.text, actions.c.position).where(
        actions.c.game_id == game_id, actions.c.kind != "end"
    )
    return [StoredAction(*row) for row in db.execute(query.order_by(actions.c.revision))]


def remove_actions(db: Connection, game_id: int, from_revision: int) -> None:
    db.execute(actions.delete().where(actions.c.game_id == game_id, actions.c.revision >= from_revision))


def _seat(row: RowMapping, colour: str) -> Seat:
    return Seat(from_row(row, f"{colour}_player_"), Chat.from_key(row[f"{colour}_chat"]))


def _board(row: RowMapping) -> LiveBoard:
    return LiveBoard(Chat.from_key(row["board_chat"]), *(row[f"board_{name}"] for name in _BOARD_FIELDS))


def _columns(record: GameRecord) -> dict[str, Any]:
    clock, platform = record.clock, record.awaited and record.awaited.chat.platform
    columns = {name: getattr(record, name) for name in _PLAIN_FIELDS}
    for side, colour in _COLOURS.items():
        seat = record.seats.get(side)
        columns[f"{colour}_id"] = seat and seat.player.id
        columns[f"{colour}_chat"] = seat and seat.chat.key
        columns[f"{colour}_bank"] = clock.banks[side]
    return columns | {
        "status": record.status.value,
        "variant": record.game.variant.id,
        "state": json.dumps(to_json(record.game), separators=(",", ":")),
        "challenger": int(record.challenger),
        "rating_changes": json.dumps([(side, *change) for side, change in record.rating_changes.items()]),
        "plans": json.dumps(record.plans),
        "absent": json.dumps(sorted(record.absent)),
        "asks_takeback": record.asks_takeback,
        "time_control": clock.control.name,
        "quick": clock.control.is_quick,
        "real_clock_started": clock.started,
        "refunds": clock.refunds,
        "waits_on": platform,
        "platform": platform,
        "real_deadline": record.deadline,
        "real_warn_at": record.warn_at,
    }
