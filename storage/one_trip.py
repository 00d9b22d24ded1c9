"""aiosqlite with one trip to its thread for each statement.

SQLAlchemy opens a cursor, executes, fetches and closes it, and each of the four is a trip that takes
longer than most statements do.
"""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import aiosqlite


class OneTripConnection(aiosqlite.Connection):
    def __init__(self, file: Path) -> None:
        super().__init__(lambda: sqlite3.connect(file), iter_chunk_size=64)
        self._thread.daemon = True  # As SQLAlchemy would have it, so that a failed start can exit.

    def cursor(self) -> Any:
        return _Cursor(self)

    async def on_thread[T](self, work: Callable[[sqlite3.Connection], T]) -> T:
        done: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return done


class _Cursor:
    def __init__(self, connection: OneTripConnection) -> None:
        self._connection = connection
        self._rows: list[Any] = []
        self.description: Any = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, statement: str, values: Any = ()) -> None:
        await self._connection.on_thread(lambda db: self._drain(db.execute(statement, values)))

    async def executemany(self, statement: str, values: Any) -> None:
        await self._connection.on_thread(lambda db: self._drain(db.executemany(statement, values)))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        """It was read to its end, and so holds nothing."""

    def _drain(self, cursor: sqlite3.Cursor) -> None:
        self._rows = cursor.fetchall()
        self.description, self.rowcount, self.lastrowid = (
            cursor.description,
            cursor.rowcount,
            cursor.lastrowid,
        )
