"""Puzzles that people have tried."""

from sqlalchemy import Column, Double, ForeignKey, Index, Integer, Table, Text

from storage.tables.core import Id, metadata

attempts = Table(
    "attempts",
    metadata,
    Column("id", Id, primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False),
    Column("variant", Text, nullable=False),
    Column("kind", Text, nullable=False),  # What was asked for: a grade, a day's date, or nothing.
    Column("puzzle", Text, nullable=False),  # In full, so that a new set of puzzles breaks no old button.
    Column("ply", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Index("attempts_by_player", "player_id", "variant", "kind"),
)

solvers = Table(
    "solvers",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("attempt_id", Id, ForeignKey("attempts.id")),
    Column("streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("days", Integer, nullable=False),
    Column("last_day", Integer, nullable=False),
    Column("asked_in", Text, nullable=False),
    Column("asked_at", Double, nullable=False),
    Index("solvers_by_attempt", "attempt_id"),  # Or deleting an attempt would read every solver.
)
