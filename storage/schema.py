"""Bringing a database up to this release's format."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select

from storage.errors import DatabaseFailure
from storage.tables import metadata

NEWEST = "0002"
MIGRATIONS = Path(__file__).parent / "migrations"
_VERSION = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def stored_format(db: Connection) -> str | None:
    """None for a new database. One from a newer release is refused."""
    known = inspect(db).has_table(_VERSION.name)
    current = db.scalars(select(_VERSION.c.version_num)).first() if known else None
    if current and current > NEWEST:
        raise DatabaseFailure(f"it was written by a newer release (format {current}); upgrade draughts-bot")
    return current and str(current)


def migrate(db: Connection) -> None:
    found = stored_format(db)
    if found is None:
        metadata.create_all(db)
        _VERSION.create(db, checkfirst=True)
        db.execute(_VERSION.insert().values(version_num=NEWEST))
    elif found != NEWEST:
        run_migrations(db)


def run_migrations(db: Connection) -> None:
    # Alembic is slow to import and large, which only an upgrade needs to pay.
    from alembic import command, config

    settings = config.Config(attributes={"connection": db})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, "head")
