"""The connection, and transactions as plain functions of it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

from storage import outbox, schema, tasks
from storage.addresses import Address, read_address
from storage.backends import Backend, Postgres, Sqlite, snapshot
from storage.errors import DatabaseFailure
from storage.sqlite_thread import SqliteThread
from storage.values import Chat

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection

type Db = Connection


class Listener(Protocol):
    """Told after a commit, so that it need not poll."""

    def on_post(self, chat: Chat) -> None: ...
    def on_task(self) -> None: ...


class Database:
    def __init__(self, address: Address, connection: AsyncConnection | SqliteThread) -> None:
        self.address = address
        self.listeners: dict[str, Listener] = {}  # By platform.
        self._connection = connection
        self._backend: Backend = Sqlite(address.file) if address.file else Postgres(self._heard_of_post)
        # Coroutines that shared the connection freely would commit each other's work.
        self._turn = asyncio.Lock()

    async def read[T](self, query: Callable[[Db], T]) -> T:
        """The function may run on another thread, so it must leave the event loop alone."""
        # Cancelling a statement would cost the connection.
        return await asyncio.shield(self._run(query))

    async def write[T](self, transaction: Callable[[Db], T]) -> T:
        """Run the function, all or nothing. It is on disk when this returns. Calls take turns in order."""
        return await asyncio.shield(self._write(transaction))

    async def _write[T](self, transaction: Callable[[Db], T]) -> T:
        def commit(db: Db) -> tuple[T, set[Chat], set[str]]:
            try:
                self._backend.begin(db)
                result = transaction(db)
                chats, tasked = outbox.chats_posted_to(db), tasks.platforms_tasked(db)
                self._backend.commit(db, chats)
            except BaseException:
                # The database may have rolled back by itself, or be gone.
                with suppress(Exception):
                    db.exec_driver_sql("ROLLBACK")
                raise
            return result, chats, tasked

        result, chats, tasked = await self._run(commit)
        for chat in chats:
            self._heard_of_post(chat)
        for platform in tasked & self.listeners.keys():
            self.listeners[platform].on_task()
        return result

    async def claim(self, name: str) -> bool:
        """Whether this work is now this process's alone. A claim ends with the process, however it ends."""
        return self._backend.holds(name) or await self.read(lambda db: self._backend.claim(db, name))

    def holds(self, name: str) -> bool:
        """Claims are lost with the connection, even if it is made again."""
        return self._backend.holds(name)

    async def release(self, name: str) -> None:
        # A connection that has failed has let go already.
        with suppress(DatabaseFailure):
            await self.read(lambda db: self._backend.release(db, name))

    @property
    def is_shared(self) -> bool:
        """Whether several processes may serve one platform from it."""
        return self.address.file is None

    async def close(self) -> None:
        async with self._turn:
            self._backend.forget_connection()
            await self._connection.close()

    async def _run[T](self, function: Callable[[Db], T]) -> T:
        async with self._turn:
            try:
                return await self._connection.run_sync(lambda db: function(self._backend.prepared(db)))
            except (DBAPIError, OSError) as error:
                if not isinstance(self._connection, SqliteThread) and self._connection.invalidated:
                    self._backend.forget_connection()
                    await self._connection.rollback()
                elif not isinstance(error, OperationalError | InterfaceError) and not _is_outage(error):
                    raise
                raise DatabaseFailure(str(getattr(error, "orig", error))) from error

    def _heard_of_post(self, chat: Chat) -> None:
        if listener := self.listeners.get(chat.platform):
            listener.on_post(chat)


def _is_outage(error: Exception) -> bool:
    """PostgreSQL's classes for a lost connection, no room, a lock not had, and a server that is stopping."""
    return str(getattr(getattr(error, "orig", None), "sqlstate", "")).startswith(
        ("08", "53", "55", "57", "58")
    )


@asynccontextmanager
async def open_database(where: str | Address, migrate: bool = True) -> AsyncIterator[Database]:
    """Create or migrate the database as needed. A SQLite file is backed up before it is migrated."""
    address = read_address(where) if isinstance(where, str) else where
    async with AsyncExitStack() as stack:
        try:
            if address.file and not address.file.exists():
                _create_privately(address.file, migrate)
            database = Database(address, await _connect(address, stack))
            stack.push_async_callback(database.close)
            found = await database.read(schema.stored_format)
            if migrate and found != schema.NEWEST:
                if found and (file := address.file):
                    await database.read(
                        lambda db: snapshot(db, file.with_name(f"{file.name}.format-{found}"))
                    )
                await database.write(schema.migrate)
        except ModuleNotFoundError as error:
            raise DatabaseFailure('PostgreSQL needs an extra: pip install ".[postgres]"') from error
        except Exception as error:
            raise DatabaseFailure(
                f"Cannot open the database {address}: {getattr(error, 'orig', error)}"
            ) from error
        yield database


async def _connect(address: Address, stack: AsyncExitStack) -> AsyncConnection | SqliteThread:
    if address.file:
        return await SqliteThread(address.file).start()
    from sqlalchemy.ext.asyncio import create_async_engine

    engine = create_async_engine(address.url, isolation_level="AUTOCOMMIT", hide_parameters=True)
    stack.push_async_callback(engine.dispose)
    return await engine.connect()


def _create_privately(file: Path, wanted: bool) -> None:
    if not wanted:
        raise DatabaseFailure("there is no such file")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(mode=0o600)
