"""Games that the engine has reviewed."""

from sqlalchemy import Column, Double, Index, LargeBinary, Table, Text

from storage.tables.core import metadata

reviews = Table(
    "reviews",
    metadata,
    Column("reference", Text, primary_key=True),
    Column("findings", Text, nullable=False),
    Column("chart", LargeBinary, nullable=False),
    Column("at", Double, nullable=False),
    Index("reviews_by_age", "at"),
)
