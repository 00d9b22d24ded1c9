"""Giving back the time for which a platform could not be heard."""

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from storage.tables.core import games, lost_time

MOMENTS = (games.c.clock_started, games.c.deadline, games.c.warn_at)


def on(platform: ColumnElement[str] | str) -> ColumnElement[float]:
    """What to add to a stored moment to get the real one."""
    return func.coalesce(
        select(lost_time.c.seconds).where(lost_time.c.platform == platform).scalar_subquery(), 0.0
    )


def give_back(db: Connection, platform: str, seconds: float) -> None:
    more = lost_time.update().filter_by(platform=platform).values(seconds=lost_time.c.seconds + seconds)
    if not db.execute(more).rowcount:
        db.execute(lost_time.insert().values(platform=platform, seconds=seconds))


def give_back_to(db: Connection, game_ids: list[int], seconds: float) -> None:
    later = games.update().where(games.c.id == bindparam("game")).values({at: at + seconds for at in MOMENTS})
    if game_ids:
        db.execute(later, [{"game": game_id} for game_id in game_ids])
