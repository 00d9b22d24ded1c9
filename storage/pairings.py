"""A tournament's games, played and to come."""

from sqlalchemy import ColumnElement, Connection, and_, func, or_, select

from rules.tournaments.event import Event, Pairing, Score
from storage.tables.core import boards, games
from storage.tables.tournaments import pairings, tournaments
from storage.tournaments import Entrant, Stage, Tournament
from storage.values import Chat

_SCORES = {score.value: score for score in Score}


def event_of(tournament: Tournament, field: dict[int, Entrant], played: list[Pairing]) -> Event:
    withdrawn = frozenset(seed for seed, entrant in field.items() if entrant.withdrawn)
    return Event(
        tournament.format,
        len(field),
        tournament.rounds,
        tournament.legs,
        withdrawn,
        tuple(played),
        tournament.reserve,
    )


def unfinished(db: Connection, tournament_id: int) -> list[Pairing]:
    return _select(db, tournament_id, pairings.c.score.is_(None))


def latest_round(db: Connection, tournament_id: int) -> list[Pairing]:
    return _select(db, tournament_id, pairings.c.round == rounds_paired(db, tournament_id))


def rounds_paired(db: Connection, tournament_id: int) -> int:
    return db.scalar(select(func.max(pairings.c.round)).where(pairings.c.tournament_id == tournament_id)) or 0


def in_rounds(db: Connection, tournament_id: int, first: int, last: int) -> list[Pairing]:
    return _select(db, tournament_id, pairings.c.round.between(first, last))


def games_going_on(db: Connection, home: Chat, player_id: int | None = None) -> list[int]:
    """In the tournaments of this chat, wherever their boards are: everyone's, or one player's."""
    running = tournaments.c.chat == home.key, tournaments.c.stage == Stage.RUNNING.value
    query = select(games.c.id).select_from(pairings.join(tournaments).join(games))
    if player_id:
        query = query.where(or_(games.c.white_id == player_id, games.c.black_id == player_id))
    return list(db.scalars(query.where(*running, pairings.c.score.is_(None)).order_by(games.c.id)))


def threads(db: Connection, tournament: Tournament) -> dict[int, Chat]:
    """By game, for those in play that have a thread of their own."""
    in_play = pairings.c.tournament_id == tournament.id, pairings.c.score.is_(None)
    query = select(boards.c.game_id, boards.c.chat).join(pairings, pairings.c.game_id == boards.c.game_id)
    shown = (
        (game, Chat.from_key(key)) for game, key in db.execute(query.where(*in_play, boards.c.reachable))
    )
    return {game: chat for game, chat in shown if not chat.private and chat != tournament.chat}


def of_game(db: Connection, tournament_id: int, game_id: int) -> Pairing | None:
    return next(iter(_select(db, tournament_id, pairings.c.game_id == game_id)), None)


def is_unchanged(db: Connection, tournament_id: int, pairing: Pairing) -> bool:
    return _select(db, tournament_id, _is(tournament_id, pairing)) == [pairing]


def add(db: Connection, tournament_id: int, due: list[Pairing]) -> None:
    rows = [pairing._asdict() | {"board": board} for board, pairing in enumerate(due)]
    db.execute(pairings.insert().values(tournament_id=tournament_id), rows)


def save(db: Connection, tournament_id: int, pairing: Pairing) -> None:
    values = {"score": pairing.score, "game_id": pairing.game_id}
    db.execute(pairings.update().where(_is(tournament_id, pairing)), values)


def remove(db: Connection, tournament_id: int, pairing: Pairing) -> None:
    db.execute(pairings.delete().where(_is(tournament_id, pairing)))


def _is(tournament_id: int, pairing: Pairing) -> ColumnElement[bool]:
    key = (pairings.c[name] == getattr(pairing, name) for name in ("round", "first", "leg"))
    return and_(pairings.c.tournament_id == tournament_id, *key)


def _select(db: Connection, tournament_id: int, *conditions: ColumnElement[bool]) -> list[Pairing]:
    query = (
        select(*(pairings.c[name] for name in Pairing._fields))
        .where(pairings.c.tournament_id == tournament_id, *conditions)
        .order_by(pairings.c.round, pairings.c.leg, pairings.c.board)
    )
    return [
        Pairing(round, first, second, leg, _SCORES.get(score), game_id)
        for round, first, second, leg, score, game_id in db.execute(query).all()
    ]
