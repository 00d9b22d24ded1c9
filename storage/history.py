"""Each player's finished games and totals. Every query reads one short run of an index."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, exists, select

from rules.game import Side
from storage import tournaments
from storage.records import GameRecord
from storage.tables.core import players
from storage.tables.ratings import results, tallies
from storage.values import Chat

ANYWHERE, ANYONE = "", 0
WIN, DRAW, LOSS = 1.0, 0.5, 0.0


class Scope(NamedTuple):
    """Some of a player's games."""

    player_id: int
    place: str = ANYWHERE  # Or the key of a shared chat.
    opponent_id: int = ANYONE


class Result(NamedTuple):
    id: int
    game_id: int
    variant: str
    score: float | None
    old_rating: int | None
    new_rating: int | None
    ended_at: float
    opponent: str


class Tally(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0


def score_of(record: GameRecord, side: Side) -> float | None:
    outcome = record.game.outcome
    if outcome is None or not outcome.ending.has_result:
        return None
    return DRAW if outcome.winner is None else WIN if outcome.winner is side else LOSS


def shared_chats(db: Connection, record: GameRecord) -> set[Chat]:
    """Where others can ask about the game: where they saw it, and where its tournament is."""
    home = {tournaments.home_of(db, record.tournament_id)} if record.tournament_id else set()
    return home | {chat for chat in record.boards if not (chat.private or chat.single)}


def add(db: Connection, record: GameRecord, side: Side) -> None:
    player_id, opponent_id = (record.seats[seat].player.id for seat in (side, side.other))
    variant, score = record.game.variant.id, score_of(record, side)
    old, new = record.rating_changes.get(side, (None, None))
    result = {
        "game_id": record.id,
        "variant": variant,
        "score": score,
        "rated": new is not None,
        "old_rating": old,
        "new_rating": new,
        "ended_at": record.ended_at,
    }
    for place in (ANYWHERE, *(chat.key for chat in shared_chats(db, record))):
        db.execute(results.insert(), Scope(player_id, place, opponent_id)._asdict() | result)
        if score is not None:
            for against in (ANYONE, opponent_id):
                _count(db, Scope(player_id, place, against), variant, score)


def latest(db: Connection, scope: Scope, most: int, before: int = 0) -> list[Result]:
    """The newest first, from before that result if one is named."""
    query = (
        select(*(results.c[name] for name in Result._fields[:-1]), players.c.name)
        .join(players, players.c.id == results.c.opponent_id)
        .where(*_results_in(scope), *[results.c.id < before] * bool(before))
    )
    return list(map(Result._make, db.execute(query.order_by(results.c.id.desc()).limit(most))))


def ids_from(db: Connection, scope: Scope, first: int, most: int) -> list[int]:
    """The oldest first."""
    query = select(results.c.id).where(*_results_in(scope), results.c.id >= first)
    return list(db.scalars(query.order_by(results.c.id).limit(most)))


def rating_line(db: Connection, scope: Scope, variant: str, most: int) -> list[int]:
    """The rating before the last so many rated games, and after each of them."""
    query = select(results.c.old_rating, results.c.new_rating).where(
        *_results_in(scope),
        results.c.variant == variant,
        results.c.rated == True,  # noqa: E712
    )
    rows = db.execute(query.order_by(results.c.id.desc()).limit(most)).all()[::-1]
    return [row.old_rating for row in rows[:1]] + [row.new_rating for row in rows]


def tallies_of(db: Connection, scope: Scope) -> dict[str, Tally]:
    """By variant, the most played first."""
    rows = db.execute(select(tallies).where(*_matching(tallies, scope._asdict())))
    found = {row.variant: Tally(row.wins, row.draws, row.losses) for row in rows}
    return dict(sorted(found.items(), key=lambda item: (-sum(item[1]), item[0])))


def move_chat(db: Connection, old: Chat, new: Chat) -> None:
    there = tallies.alias()
    same = (there.c[name] == tallies.c[name] for name in ("player_id", "opponent_id", "variant"))
    played_here = tallies.c.player_id.in_(select(results.c.player_id).where(results.c.place == old.key))
    db.execute(
        tallies.update()
        .where(played_here, tallies.c.place == old.key, ~exists().where(there.c.place == new.key, *same))
        .values(place=new.key)
    )
    db.execute(results.update().where(results.c.place == old.key).values(place=new.key))


def _count(db: Connection, scope: Scope, variant: str, score: float) -> None:
    key, column = scope._asdict() | {"variant": variant}, {WIN: "wins", DRAW: "draws", LOSS: "losses"}[score]
    one_more = tallies.update().where(*_matching(tallies, key)).values({column: tallies.c[column] + 1})
    if not db.execute(one_more).rowcount:
        db.execute(tallies.insert(), key | Tally()._asdict() | {column: 1})


def _results_in(scope: Scope) -> list[ColumnElement[bool]]:
    key = scope._asdict()
    if scope.opponent_id == ANYONE:
        del key["opponent_id"]
    return _matching(results, key)


def _matching(table: Table, values: dict[str, object]) -> list[ColumnElement[bool]]:
    return [table.c[name] == value for name, value in values.items()]
