"""Tournaments, their entrants and their pairings."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from storage.tables.core import Id, metadata

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Id, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("chat", Text, nullable=False),
    Column("organiser_id", Id, ForeignKey("players.id"), nullable=False),
    Column("name", Text, nullable=False),
    Column("format", Text, nullable=False),
    Column("variant", Text, nullable=False),
    Column("time_control", Text, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("balloted", Boolean, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("stage", Text, nullable=False),
    Column("starts_at", Double),
    Column("created_at", Double, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("in_hand", Boolean, nullable=False),
    Column("reserve", Text, nullable=False),
    Column("zone", Text, nullable=False, server_default="UTC"),
    Column("postings", Integer, nullable=False, server_default="0"),
    Column("changed_at", Double),
    Index("tournaments_by_chat", "chat", "id"),
    Index("tournaments_by_stage", "platform", "stage"),
)

entrants = Table(
    "entrants",
    metadata,
    Column("tournament_id", Id, ForeignKey("tournaments.id"), primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("seed", Integer, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    Column("absences", Integer, nullable=False),
    Index("entrants_by_player", "player_id"),
    info={"outlives_player": True},
)

pairings = Table(
    "pairings",
    metadata,
    Column("tournament_id", Id, ForeignKey("tournaments.id"), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("first", Integer, primary_key=True),
    Column("second", Integer, nullable=False),
    Column("leg", Integer, primary_key=True),
    Column("score", Text),
    Column("game_id", Id, ForeignKey("games.id")),
    Column("board", Integer, nullable=False),
    Index("pairings_by_game", "game_id", unique=True),
    Index("pairings_by_score", "tournament_id", "score"),
)

rulings = Table(
    "rulings",
    metadata,
    Column("id", Id, primary_key=True),
    Column("tournament_id", Id, ForeignKey("tournaments.id"), nullable=False),
    Column("at", Double, nullable=False),
    Column("act", Text, nullable=False),
    Column("by_id", Id, ForeignKey("players.id"), nullable=False),
    Column("about_id", Id, ForeignKey("players.id")),
    Column("game_id", Id, ForeignKey("games.id")),
    Column("detail", Text, nullable=False),
    Index("rulings_by_tournament", "tournament_id", "id"),
)
