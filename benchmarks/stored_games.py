"""A seeded database of many games on all three platforms, a tenth of them open, written in bulk."""

import asyncio
import json
import random
import sqlite3
from contextlib import closing
from dataclasses import astuple

from benchmarks import population
from benchmarks.population import BUSY_CHATS, REGULARS_PLIES, USUAL_PLIES, VARIANT_SHARES, Pairing, person
from benchmarks.random_games import random_stages
from bot.commands.starting import create
from bot.commands.terms import Terms, new_game
from bot.jobs import Transaction
from bot.service import EVENT_MEMORY
from rules.clocks import DAY, read_time_control
from rules.fen import write_fen, write_position
from rules.game import Ending, Outcome, Side
from rules.variants import VARIANTS
from storage import players
from storage.database import open_database
from storage.game_state import to_json
from storage.records import Seat

_OUTCOMES = {
    None: None,
    1: Outcome(Ending.RESIGNATION, Side.WHITE),
    0.5: Outcome(Ending.AGREEMENT),
    0: Outcome(Ending.RESIGNATION, Side.BLACK),
}
_FIRST_MESSAGE = 10_000_000  # Above any id that the Telegram stand-in or the terminal will give.


async def fill(path, count, now, seed=1):
    """Create the database. Nothing falls due within a day of `now`, so the open quick games are paused."""
    async with open_database(f"sqlite:///{path}") as database:
        await database.write(lambda db: _store_samples(Transaction(db, now)))
    await asyncio.to_thread(_copy_samples, path, count, now, random.Random(seed))


def _store_samples(tx):
    """Rows to copy, written by the bot itself, so that a new column needs no change here."""
    seats = (Seat(players.enrol(tx.db, person(number)), BUSY_CHATS["terminal"]) for number in (1, 2))
    create(tx, Terms(new_game(VARIANTS["nigerian"], None), read_time_control("3d"), Side.WHITE), *seats)


def _copy_samples(path, count, now, chance):
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("""
            PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-200000;
            CREATE TEMP TABLE people (id INTEGER PRIMARY KEY, platform, external_id, name, username);
            CREATE TEMP TABLE lines (variant TEXT, ply INT, text, position, PRIMARY KEY (variant, ply));
            CREATE TEMP TABLE states
                (variant TEXT, plies INT, score REAL, start, state, PRIMARY KEY (variant, plies, score));
            CREATE TEMP TABLE drawn_games (id INTEGER PRIMARY KEY, white, black, platform, chat, space,
                variant TEXT, plies INT, quick, score REAL, at);
        """)
        # An index is built much faster than it is kept up.
        indexes = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL")
        for name, _ in (indexes := indexes.fetchall()):
            db.execute(f"DROP INDEX {name}")
        people = ((number, *astuple(person(number))) for number in population.people(count))
        db.executemany("INSERT INTO people VALUES (?, ?, ?, ?, ?)", people)
        for variant in dict.fromkeys(VARIANT_SHARES):
            _store_line(db, VARIANTS[variant], chance)
        marks = ", ".join("?" * len(Pairing._fields))
        db.executemany(f"INSERT INTO drawn_games VALUES ({marks})", population.pairings(count, now, chance))
        _copy_games(db)
        db.executescript(_TRAFFIC.format(first=_FIRST_MESSAGE, now=now, gap=EVENT_MEMORY / count, day=DAY))
        db.executescript(_RESULTS)
        for _, sql in indexes:
            db.execute(sql)


def _store_line(db, variant, chance):
    """All the games of a variant follow one line."""
    stages, start = random_stages(variant, chance, REGULARS_PLIES), write_fen(variant.board, variant.start)
    for ply, game in enumerate(stages, 1):
        row = variant.id, ply, game.last[-1].text, write_position(variant.board, game.position)
        db.execute("INSERT INTO lines VALUES (?, ?, ?, ?)", row)
        for score, outcome in _OUTCOMES.items() if ply in (USUAL_PLIES, REGULARS_PLIES) else ():
            state = json.dumps(to_json(game.ended(outcome) if outcome else game), separators=(",", ":"))
            db.execute("INSERT INTO states VALUES (?, ?, ?, ?, ?)", (variant.id, ply, score, start, state))


def _copy_games(db):
    def if_open(value):
        return f"iif(p.score IS NULL, {value}, NULL)"

    _multiply(
        db, "players", "people p", id="p.id", platform="p.platform", external_id="p.external_id",
        name="p.name", username="p.username",
    )  # fmt: skip
    _multiply(
        db, "games",
        "drawn_games p CROSS JOIN states s ON (s.variant, s.plies, s.score) IS (p.variant, p.plies, p.score)",
        id="p.id", status="iif(p.score IS NULL, 'playing', 'over')", revision="p.plies + 1",
        variant="p.variant", start="s.start", state="s.state", white_id="white", black_id="black",
        white_chat="chat", black_chat="chat", time_control="iif(quick, '1m', '3d')", quick="quick",
        paused="quick AND p.score IS NULL", created_at="at", ended_at="iif(p.score IS NULL, NULL, at)",
        waits_on=if_open("platform"), clock_started=if_open("at"), deadline=if_open(f"at + {3 * DAY}"),
        warn_at=if_open(f"iif(quick, NULL, at + {2 * DAY})"),
    )  # fmt: skip
    _multiply(
        db, "boards", "drawn_games p", game_id="p.id", chat="p.chat", message=f"{_FIRST_MESSAGE} + 2 * p.id",
        revision="p.plies + 1", posted_at="at", shown_at="at", open="p.score IS NULL",
    )  # fmt: skip


def _multiply(db, table, source, **changes):
    """Replace the table's rows with a changed copy of its first for each row of the source."""
    rows = db.execute(f"SELECT * FROM {table}")
    sample = dict(zip((column[0] for column in rows.description), rows.fetchall()[0], strict=True))
    db.execute(f"DELETE FROM {table}")
    values = ", ".join(changes.get(name, f":{name}") for name in sample)
    db.execute(f"INSERT INTO {table} SELECT {values} FROM {source}", sample)


# There are as many events as games, over the days for which events are remembered.
_TRAFFIC = """
    INSERT INTO actions (game_id, revision, player_id, kind, text, position, at)
        SELECT p.id, ply + 1, iif(ply % 2, white, black), 'move', text, position, at
        FROM drawn_games p CROSS JOIN lines l ON l.variant = p.variant AND ply <= plies;
    INSERT INTO messages (chat, id, game_id, number, open, asked_for, posted_at)
        SELECT chat, {first} + 2 * id - earlier, id, 0, 0, 0, at - earlier
        FROM drawn_games CROSS JOIN (SELECT 1 AS earlier UNION ALL SELECT 0);
    INSERT INTO events (platform, id, at)
        SELECT platform, {first} * {first} - id, {now} - id * {gap} FROM drawn_games;
    INSERT INTO notices (player_id, game_id, kind, number, pinged, platform, due_at)
        SELECT white, id, 'turn', plies, 0, platform, at + 2 * {day} FROM drawn_games WHERE id % 50 = 0;
"""

# The ratings are made up: they have a realistic spread, but do not follow from the results.
_RESULTS = """
    CREATE TEMP VIEW sides AS
        SELECT p.id, iif(side, black, white) AS player, iif(side, white, black) AS opponent, chat, space,
            variant, iif(side, 1 - score, score) AS score, at
        FROM drawn_games p CROSS JOIN (SELECT 0 AS side UNION ALL SELECT 1) WHERE p.score IS NOT NULL;
    CREATE TEMP VIEW places AS SELECT 0 AS here UNION ALL SELECT 1;
    INSERT INTO results
        (player_id, place, opponent_id, game_id, variant, score, rated, old_rating, new_rating, ended_at)
        SELECT player, iif(here, chat, ''), opponent, id, variant, score, 1,
            1500 + id % 40, 1492 + id % 40 + 16 * score, at
        FROM sides CROSS JOIN places;
    CREATE TEMP TABLE totals AS
        SELECT player, opponent, variant, chat, space, max(at) AS at,
            sum(score = 1) AS wins, sum(score = 0.5) AS draws, sum(score = 0) AS losses
        FROM sides GROUP BY player, opponent, variant;
    CREATE TEMP TABLE grand_totals AS
        SELECT player, variant, chat, space, max(at) AS at, 1000 + player * 7919 % 1000 AS value,
            sum(wins) AS wins, sum(draws) AS draws, sum(losses) AS losses
        FROM totals GROUP BY player, variant;
    INSERT INTO tallies
        SELECT player, iif(here, chat, ''), opponent, variant, wins, draws, losses
        FROM totals CROSS JOIN places
        UNION ALL
        SELECT player, iif(here, chat, ''), 0, variant, wins, draws, losses
        FROM grand_totals CROSS JOIN places;
    INSERT INTO ratings
        SELECT player, variant, value, iif(wins + draws + losses > 12, 80, 200), 0.06, at FROM grand_totals;
    INSERT INTO rankings SELECT player, variant, space, wins + draws + losses > 12, value FROM grand_totals;
"""
