"""Backups, and moving all that is stored to another database."""

from functools import partial
from pathlib import Path

from sqlalchemy import RowMapping, Table, func, literal, select, tuple_

from storage import events, schema
from storage.addresses import Address, file_address
from storage.backends import snapshot
from storage.database import Database, Db, open_database
from storage.errors import DatabaseFailure
from storage.tables import metadata

ROWS_AT_A_TIME = 5000


async def back_up(source: Address, target: Path) -> None:
    """The backup is a SQLite file, whatever the source."""
    if target.exists():  # noqa: ASYNC240
        raise DatabaseFailure(f"{target} exists already. Name a new file, so that no backup is lost.")
    if not target.parent.is_dir():
        raise DatabaseFailure(f"There is no folder {target.parent}.")
    async with open_database(source, migrate=False) as database:
        await _require_data(database)
        if source.file:
            await database.read(lambda db: snapshot(db, target))
            return
        unfinished = target.with_name(f"{target.name}.partial")
        unfinished.unlink(missing_ok=True)
        await _copy_all(database, file_address(unfinished))
        unfinished.replace(target)


async def move(source: Address, target: Address) -> dict[str, int]:
    async with open_database(source, migrate=False) as database:
        await _require_data(database)
        for platform in await database.read(events.platforms_heard):
            if not await database.claim(platform):
                raise DatabaseFailure(
                    "The bot is running. Stop it first, or the moves made meanwhile would be lost."
                )
        return await _copy_all(database, target)


async def _require_data(database: Database) -> None:
    if await database.read(schema.stored_format) is None:
        raise DatabaseFailure(f"{database.address} holds no draughts-bot data. Check DATABASE_URL.")


async def _copy_all(source: Database, target: Address) -> dict[str, int]:
    """Copy one moment's state into an empty database, all or nothing. Return each table's rows."""
    if await source.read(schema.stored_format) != schema.NEWEST:
        raise DatabaseFailure(f"{source.address} is of an older format. Start the bot on it once first.")
    async with open_database(target) as copy:
        # Whichever is not committed is rolled back when its connection closes.
        for database in (source, copy):
            await database.read(_begin_snapshot)
        await copy.read(_require_empty)
        counts = {table.name: await _copy_table(table, source, copy) for table in metadata.sorted_tables}
        await copy.read(lambda db: db.exec_driver_sql("COMMIT"))
        return counts


def _begin_snapshot(db: Db) -> None:
    db.exec_driver_sql("BEGIN" if db.dialect.name == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")


def _require_empty(db: Db) -> None:
    if any(db.scalar(select(literal(1)).select_from(table).limit(1)) for table in metadata.sorted_tables):
        raise DatabaseFailure("The new database is not empty, so nothing was copied.")


async def _copy_table(table: Table, source: Database, copy: Database) -> int:
    count, last = 0, None
    while rows := await source.read(partial(_rows_after, table, last)):
        await copy.read(lambda db: db.execute(table.insert(), [dict(row) for row in rows]))
        count, last = count + len(rows), rows[-1]
    if not copy.address.file and (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        await copy.read(lambda db: db.execute(select(func.setval(sequence, func.max(serial)))))
    return count


def _rows_after(table: Table, last: RowMapping | None, db: Db) -> list[RowMapping]:
    key = list(table.primary_key)
    query = select(table).order_by(*key).limit(ROWS_AT_A_TIME)
    if last is not None:
        query = query.where(tuple_(*key) > tuple(last[column.name] for column in key))
    return list(db.execute(query).mappings())
