"""A SQLite connection that runs each function whole on aiosqlite's thread.

SQLAlchemy's own adapter goes there and back four times for each statement, which costs more than the rest
of a move, and runs a long transaction's Python on the event loop.
"""

import sqlite3
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Self

import aiosqlite
from sqlalchemy import Connection, StaticPool, create_engine


class SqliteThread(aiosqlite.Connection):
    def __init__(self, file: Path) -> None:
        super().__init__(partial(sqlite3.connect, file), iter_chunk_size=64)
        self._thread.daemon = True  # So that a failed start can exit.
        self._engine = create_engine(
            "sqlite://",
            creator=lambda: self._conn,
            poolclass=StaticPool,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
        )

    async def start(self) -> Self:
        # A move gives up the interpreter dozens of times, and a busy thread would keep it for 5 ms each time.
        sys.setswitchinterval(0.001)
        await self
        self._db: Connection = await self._on_thread(self._engine.connect)
        return self

    async def run_sync[T](self, function: Callable[[Connection], T]) -> T:
        return await self._on_thread(lambda: function(self._db))

    async def close(self) -> None:
        await self._on_thread(self._db.close)
        await super().close()

    async def _on_thread[T](self, work: Callable[[], T]) -> T:
        done: T = await self._execute(work)  # type: ignore[no-untyped-call]
        return done
