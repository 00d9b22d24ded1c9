"""Tournaments, and who has entered them."""

import json
from dataclasses import dataclass
from enum import StrEnum, auto

from sqlalchemy import ColumnElement, Connection, bindparam, func, or_, select

from rules.clocks import DAY, TimeControl, read_time_control
from rules.tournaments.event import Format, Schedule
from rules.variants import VARIANTS, Variant
from storage.backends import starts_with
from storage.players import Player, from_row
from storage.tables.core import players, slots
from storage.tables.tournaments import entrants, tournaments
from storage.values import Chat

LONGEST_IDLE = 14 * DAY
_PLAIN_FIELDS = (
    "organiser_id", "created_at", "name", "rounds", "balloted", "rated", "starts_at", "revision", "in_hand",
    "zone", "postings", "changed_at",
)  # fmt: skip


class Stage(StrEnum):
    OPEN = auto()
    RUNNING = auto()
    FINISHED = auto()
    CANCELLED = auto()


_IDLE_SINCE = func.coalesce(tournaments.c.changed_at, tournaments.c.created_at)
_DUE = select(tournaments.c.id).where(
    tournaments.c.platform == bindparam("platform"),
    tournaments.c.stage == Stage.OPEN.value,
    func.coalesce(tournaments.c.starts_at, _IDLE_SINCE + LONGEST_IDLE) < bindparam("moment"),
)


@dataclass(slots=True)
class Tournament:
    chat: Chat
    organiser_id: int
    created_at: float
    format: Format
    variant: Variant
    control: TimeControl
    name: str = ""
    rounds: int = 0  # Until the start, as asked for; 0 leaves it to the size of the field.
    balloted: bool = False
    rated: bool = True
    starts_at: float | None = None
    zone: str = "UTC"  # In which its times are written.
    id: int = 0
    stage: Stage = Stage.OPEN
    revision: int = 0  # Goes up with every change, so that a pairing made before it can be told.
    in_hand: bool = False  # A task is bringing it up to date.
    reserve: Schedule | None = None
    postings: int = 0  # How often its standings have been brought to the bottom of the chat.
    changed_at: float | None = None

    @property
    def legs(self) -> int:
        return 2 if self.balloted else 1

    @property
    def waits_until(self) -> float:
        """When an open one starts by itself, or else is given up."""
        return self.starts_at or (self.changed_at or self.created_at) + LONGEST_IDLE

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.FINISHED, Stage.CANCELLED)


@dataclass(slots=True)
class Entrant:
    player: Player
    seed: int  # Until the start, the order of entry.
    withdrawn: bool = False
    absences: int = 0  # Games missed in a row.


def load(db: Connection, tournament_id: int) -> Tournament:
    return _select(db, tournaments.c.id == tournament_id)[0]


def find(db: Connection, tournament_id: int) -> Tournament | None:
    return next(iter(_select(db, tournaments.c.id == tournament_id)), None)


def in_chat(db: Connection, chat: Chat) -> list[Tournament]:
    return _select(db, tournaments.c.chat == chat.key)


def of_player(db: Connection, player_id: int) -> list[Tournament]:
    """Those that they have entered or organised."""
    entered = select(entrants.c.tournament_id).where(entrants.c.player_id == player_id)
    return _select(db, or_(tournaments.c.id.in_(entered), tournaments.c.organiser_id == player_id))


def due_to_start(db: Connection, platform: str, moment: float) -> list[int]:
    """The open ones that are past `waits_until`."""
    return list(db.scalars(_DUE, {"platform": platform, "moment": moment}))


def home_of(db: Connection, tournament_id: int) -> Chat:
    return Chat.from_key(db.scalars(select(tournaments.c.chat).filter_by(id=tournament_id)).one())


def save(db: Connection, tournament: Tournament) -> None:
    values = {name: getattr(tournament, name) for name in _PLAIN_FIELDS} | {
        "platform": tournament.chat.platform,
        "chat": tournament.chat.key,
        "format": tournament.format.value,
        "variant": tournament.variant.id,
        "time_control": tournament.control.name,
        "stage": tournament.stage.value,
        "reserve": json.dumps(tournament.reserve),
    }
    if tournament.id:
        db.execute(tournaments.update().where(tournaments.c.id == tournament.id), values)
    else:
        tournament.id = db.execute(tournaments.insert().returning(tournaments.c.id), values).scalar_one()


def field(db: Connection, tournament_id: int, *seeds: int) -> dict[int, Entrant]:
    """The entrants by seed: those named, or else all."""
    return {
        one.seed: one for one in _entrants(db, tournament_id, *[entrants.c.seed.in_(seeds)] * bool(seeds))
    }


def entry_of(db: Connection, tournament_id: int, player_id: int) -> Entrant | None:
    return next(iter(_entrants(db, tournament_id, entrants.c.player_id == player_id)), None)


def request_slot(tournament: Tournament, player_id: int) -> str:
    """However often someone asks to enter, the organiser is pinged once a round."""
    return f"admission {tournament.id} {player_id} {tournament.postings}"


def asked_to_enter(db: Connection, tournament: Tournament) -> set[int]:
    """The players whose requests have been shown."""
    requests = starts_with(db, slots.c.name, f"admission {tournament.id} ")
    names = db.scalars(select(slots.c.name).where(slots.c.chat == tournament.chat.key, requests))
    return {int(name.split()[2]) for name in names}


def save_entrants(db: Connection, tournament_id: int, *changed: Entrant) -> None:
    remove_entrants(db, tournament_id, *changed)
    rows = [
        {"player_id": one.player.id, "seed": one.seed, "withdrawn": one.withdrawn, "absences": one.absences}
        for one in changed
    ]
    db.execute(entrants.insert().values(tournament_id=tournament_id), rows)


def remove_entrants(db: Connection, tournament_id: int, *gone: Entrant) -> None:
    theirs = entrants.c.player_id.in_([entrant.player.id for entrant in gone])
    db.execute(entrants.delete().where(entrants.c.tournament_id == tournament_id, theirs))


def _entrants(db: Connection, tournament_id: int, *conditions: ColumnElement[bool]) -> list[Entrant]:
    query = select(entrants, players).join(players).where(entrants.c.tournament_id == tournament_id)
    rows = db.execute(query.where(*conditions).order_by(entrants.c.seed)).mappings()
    return [Entrant(from_row(row), row["seed"], row["withdrawn"], row["absences"]) for row in rows]


def _select(db: Connection, condition: ColumnElement[bool]) -> list[Tournament]:
    return [
        Tournament(
            id=row["id"],
            chat=Chat.from_key(row["chat"]),
            format=Format(row["format"]),
            variant=VARIANTS[row["variant"]],
            control=read_time_control(row["time_control"]),
            stage=Stage(row["stage"]),
            reserve=json.loads(row["reserve"]),
            **{name: row[name] for name in _PLAIN_FIELDS},
        )
        for row in db.execute(select(tournaments).where(condition).order_by(tournaments.c.id)).mappings()
    ]
