"""What the engine found in a game, kept for the buttons that page through it."""

from sqlalchemy import Connection, Text, cast, or_, select

from rules.clocks import DAY
from storage.tables.core import games
from storage.tables.reviews import reviews

KEPT_FOR = 90 * DAY


def save(db: Connection, reference: str, findings: str, chart: bytes, now: float) -> None:
    db.execute(reviews.delete().where(or_(reviews.c.reference == reference, reviews.c.at < now - KEPT_FOR)))
    db.execute(reviews.insert().values(reference=reference, findings=findings, chart=chart, at=now))


def load(db: Connection, reference: str) -> tuple[str, bytes] | None:
    row = db.execute(select(reviews.c.findings, reviews.c.chart).filter_by(reference=reference)).first()
    return None if row is None else (row.findings, row.chart)


def forget(db: Connection, player_id: int) -> None:
    """A chart has its players' names drawn on it."""
    theirs = or_(games.c.white_id == player_id, games.c.black_id == player_id)
    db.execute(reviews.delete().where(reviews.c.reference.in_(select(cast(games.c.id, Text)).where(theirs))))
