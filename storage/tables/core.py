"""Players, games, and what the bot has heard and has yet to say or do."""

from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text
from sqlalchemy.sql import false, text

metadata = MetaData()
# SQLite numbers rows by itself only for the type INTEGER, which has 64 bits there.
Id = BigInteger().with_variant(Integer, "sqlite")
# Each has an index of its few rows, which serves only a query that has these very words.
INVITES_BY_NAME, IS_OFFER = text("invited_username <> ''"), text("offer IS NOT NULL")

players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("external_id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("username", Text, nullable=False),
    Column("preferences", Text, nullable=False),
    Column("private_open", Boolean),
    Column("noticed_at", Double, nullable=False),
    Column("away_until", Double, nullable=False),
    Column("vacation_year", Integer, nullable=False),
    Column("vacation_days", Integer, nullable=False),
    Index("players_by_external_id", "platform", "external_id", unique=True),
    Index("players_by_username", "platform", "username"),
)

games = Table(
    "games",
    metadata,
    Column("id", Id, primary_key=True),
    Column("status", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("variant", Text, nullable=False),
    Column("start", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("white_id", Id, ForeignKey("players.id")),
    Column("black_id", Id, ForeignKey("players.id")),
    Column("white_chat", Text),
    Column("black_chat", Text),
    Column("challenger", Integer, nullable=False),
    Column("sides_chosen", Boolean, nullable=False),
    Column("invited_username", Text, nullable=False),
    Column("code", Text),
    Column("rematch_id", Id),
    Column("tournament_id", Id),
    Column("absent", Text, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("rating_changes", Text, nullable=False),
    Column("plans", Text, nullable=False),
    Column("asks_takeback", Integer),
    Column("time_control", Text, nullable=False),
    Column("quick", Boolean, nullable=False),
    Column("white_bank", Double, nullable=False),
    Column("black_bank", Double, nullable=False),
    # This, `deadline` and `warn_at` are stored less the platform's `lost_time`.
    Column("clock_started", Double),
    Column("refunds", Integer, nullable=False),
    Column("paused", Boolean, nullable=False),
    Column("waits_on", Text),  # The platform of whoever must act; null once the game is closed.
    Column("deadline", Double),
    Column("warn_at", Double),
    Column("created_at", Double, nullable=False),
    Column("ended_at", Double),
    Column("queue_id", Id),
    Index("games_by_deadline", "waits_on", "deadline"),
    Index("games_by_warning", "waits_on", "warn_at"),
    Index("games_by_pace", "waits_on", "quick"),
    Index("games_by_white", "white_id", "status"),
    Index("games_by_black", "black_id", "status"),
    Index("games_by_code", "code", unique=True),
    Index(
        "games_by_invited",
        "invited_username",
        "waits_on",
        sqlite_where=INVITES_BY_NAME,
        postgresql_where=INVITES_BY_NAME,
    ),
)

actions = Table(
    "actions",
    metadata,
    Column("game_id", Id, ForeignKey("games.id"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("player_id", Id, ForeignKey("players.id")),
    Column("kind", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("position", Text, nullable=False),
    Column("at", Double, nullable=False),
    info={"outlives_player": True},
)

boards = Table(
    "boards",
    metadata,
    Column("game_id", Id, ForeignKey("games.id"), primary_key=True),
    Column("chat", Text, primary_key=True),
    Column("style", Text, nullable=False),
    Column("reachable", Boolean, nullable=False),
    Column("message", Text),
    Column("revision", Integer, nullable=False),
    Column("posted_at", Double, nullable=False),
    Column("shown_at", Double, nullable=False),
    Column("open", Boolean, nullable=False, server_default=false()),  # Whether its game is, for the index.
    Index("boards_by_chat", "chat", "open", "shown_at"),
)

messages = Table(
    "messages",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("game_id", Id, ForeignKey("games.id"), nullable=False),
    Column("offer", Text),
    Column("number", Integer, nullable=False),
    Column("open", Boolean, nullable=False),
    Column("asked_for", Boolean, nullable=False),
    Column("posted_at", Double, nullable=False),
    Index("messages_by_time", "chat", "posted_at"),
    Index("messages_by_game", "game_id", "open"),
    Index("messages_by_offer", "id", "chat", sqlite_where=IS_OFFER, postgresql_where=IS_OFFER),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Id, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("chat", Text, nullable=False),
    Column("job", Text, nullable=False),
    Column("cause", Text),
    Column("queued_at", Double, nullable=False),
    Index("outbox_by_chat", "chat", "id"),
    sqlite_autoincrement=True,  # An id is a message's nonce, so it must not come again.
)

spaces = Table(
    "spaces",
    metadata,
    Column("key", Text, primary_key=True),
    Column("preferences", Text, nullable=False),
)

notices = Table(
    "notices",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("game_id", Id, ForeignKey("games.id"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("number", Integer, nullable=False),
    Column("pinged", Boolean, nullable=False),
    Column("platform", Text, nullable=False),
    Column("due_at", Double, nullable=False),
    Index("notices_by_time", "platform", "due_at"),
)

slots = Table(
    "slots",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("message", Text, nullable=False),
)

tasks = Table(
    "tasks",
    metadata,
    Column("id", Id, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("details", Text, nullable=False),
    Column("player_id", Id, ForeignKey("players.id")),
    Column("attempts", Integer, nullable=False),
    sqlite_autoincrement=True,
)

events = Table(
    "events",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("at", Double, nullable=False),
    Index("events_by_time", "at"),
)

# All of each platform's outages together. Adding to it puts off every deadline there at once.
lost_time = Table(
    "lost_time",
    metadata,
    Column("platform", Text, primary_key=True),
    Column("seconds", Double, nullable=False),
)

platforms = Table(
    "platforms",
    metadata,
    Column("name", Text, primary_key=True),
    Column("heard_at", Double, nullable=False),
)
