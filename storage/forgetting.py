"""Erasing a person. Their games stay, under a nameless player, for their opponents' sake."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, Table, select, true, tuple_, union_all

from storage import players
from storage.players import Player
from storage.tables import metadata
from storage.tables.core import INVITES_BY_NAME, boards, games, messages, notices
from storage.tables.puzzles import attempts
from storage.tables.ratings import rankings, ratings, results, tallies
from storage.values import FORMER, Chat, Person

ROWS_AT_A_TIME = 100
# These are bulky, but for the rating, at which the open games have yet to be resigned.
_LATER = (boards, messages, ratings, results, tallies, attempts)
_SEATS = {games.c.white_id: games.c.white_chat, games.c.black_id: games.c.black_chat}


def erase(db: Connection, player: Player, name: str) -> None:
    """Cut the person off from their player. `erase_more` and `unseat` have the rest to do."""
    person = player.person
    for table in reversed(metadata.sorted_tables):
        if table in _LATER or table.info.get("outlives_player"):
            continue
        if "player_id" in table.c:
            db.execute(table.delete().where(table.c.player_id == player.id))
        elif "chat" in table.c:
            db.execute(table.delete().where(table.c.chat == person.private_chat.key))
    db.execute(boards.delete().where(boards.c.chat == person.private_chat.key, boards.c.open == true()))
    invited = games.c.invited_username == person.username, games.c.waits_on == person.platform
    db.execute(games.update().where(INVITES_BY_NAME, *invited).values(invited_username="?"))
    players.save(db, Player(player.id, Person(FORMER, str(player.id), name)))


def erase_more(db: Connection, player_id: int, private: Chat) -> bool:
    """Whether there was any left. They may have come back as a new player, whose games are spared."""
    returned = players.find(db, Person(private.platform, private.id, ""))
    spared = games_of(db, returned.id) if returned else []
    return any(
        _delete_some(db, table, table.c.player_id == player_id)
        if "player_id" in table.c
        else _delete_some(db, table, table.c.chat == private.key, table.c.game_id.not_in(spared))
        for table in (rankings, notices, *_LATER)  # Their last games may have added to the first two.
    )


def games_of(db: Connection, player_id: int) -> list[int]:
    return list(db.scalars(union_all(*(select(games.c.id).where(seat == player_id) for seat in _SEATS))))


def unseat(db: Connection, player_id: int, game_ids: Sequence[int]) -> None:
    """A seat names the chat that it was played from."""
    nowhere = players.load(db, player_id).person.private_chat.key
    for seat, chat in _SEATS.items():
        # The sum keeps SQLite from reading all their games by the seat's index.
        db.execute(
            games.update().where(games.c.id.in_(game_ids), seat + 0 == player_id).values({chat: nowhere})
        )


def _delete_some(db: Connection, table: Table, *conditions: ColumnElement[bool]) -> int:
    some = select(*table.primary_key).where(*conditions).limit(ROWS_AT_A_TIME).correlate(None)
    return db.execute(table.delete().where(tuple_(*table.primary_key).in_(some))).rowcount
