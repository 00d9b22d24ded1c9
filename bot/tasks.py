"""Slow work that outlives a restart: a handler stores a task, and it runs once that has committed."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Protocol

from pydantic import BaseModel

from bot.jobs import Transaction
from bot.platforms.base import Platform
from bot.reply import Refusal
from bot.time import Time
from bot.wording import refusals
from storage import tasks
from storage.database import Database
from storage.players import Player

log = logging.getLogger(__name__)

MOST_FOR_A_PLAYER = 2
LONGEST_BACK_OFF = 300
_KINDS: dict[str, type[Task]] = {}


class Transact(Protocol):
    def __call__[T](self, change: Callable[[Transaction], T], /) -> Awaitable[T]: ...


@dataclass(frozen=True)
class Tools:
    platform: Platform
    transact: Transact


type Result = Callable[[Transaction], object]


class Task(BaseModel, ABC, frozen=True):
    """Its fields are stored under its class's name. After a failure or a restart it runs from the start."""

    attempts: ClassVar[int | None] = 2  # None: until it works.
    cause: str | None = None  # The event that asked for it, which its result answers.

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        _KINDS[cls.__name__] = cls

    @abstractmethod
    async def run(self, tools: Tools) -> Result:
        """Do the work, and return the change that records it. That is committed exactly once."""

    def give_up(self, tx: Transaction) -> None:
        """Say that it could not be done."""

    def submit(
        self, tx: Transaction, platform: str, asker: Player | None = None, limited: bool = True
    ) -> None:
        if asker and limited and tasks.count_for(tx.db, asker.id) >= MOST_FOR_A_PLAYER:
            raise Refusal(refusals.STILL_WORKING)
        details = self.model_copy(update={"cause": tx.cause if asker else None}).model_dump_json()
        tasks.add(tx.db, platform, type(self).__name__, details, asker.id if asker else None)


def is_working_on(tx: Transaction, platform: str, cause: str) -> bool:
    return any(_load(row).cause == cause for row in tasks.pending(tx.db, platform) if cause in row.details)


def _load(row: tasks.Pending) -> Task:
    return _KINDS[row.kind].model_validate_json(row.details)


class TaskRunner:
    def __init__(self, tools: Tools, database: Database, time: Time) -> None:
        self._tools, self._database, self._time = tools, database, time
        self._running: dict[int, asyncio.Task[None]] = {}
        self._lookups: set[asyncio.Task[None]] = set()

    def wake(self) -> None:
        lookup = asyncio.create_task(self._look_up())
        self._lookups.add(lookup)
        lookup.add_done_callback(self._lookups.discard)

    def start(self, pending: list[tasks.Pending]) -> None:
        """Call this as soon as they are listed, so that none has finished since."""
        for row in pending:
            if row.id not in self._running:
                self._running[row.id] = asyncio.create_task(self._run(row))

    @property
    def in_hand(self) -> list[asyncio.Task[None]]:
        return [task for task in (*self._lookups, *self._running.values()) if not task.done()]

    async def stop(self) -> None:
        while in_hand := self.in_hand:
            for task in in_hand:
                task.cancel()
            await asyncio.wait(in_hand)
        self._running.clear()  # One that was cancelled before it began has not removed itself.

    async def _look_up(self) -> None:
        self.start(await self._database.read(lambda db: tasks.pending(db, self._tools.platform.name)))

    async def _run(self, row: tasks.Pending) -> None:
        transact, database, claim = self._tools.transact, self._database, f"task {row.id}"
        try:
            if database.is_shared and not (
                await database.claim(claim) and await database.read(lambda db: tasks.is_pending(db, row.id))
            ):
                return
            task, failures = _load(row), row.attempts
            while task.attempts is None or failures < task.attempts:
                try:
                    await self._record(row, task, await task.run(self._tools))
                    return
                except Exception:
                    log.exception("%s failed", row.kind)
                failures += 1
                await transact(lambda tx: tasks.note_failure(tx.db, row.id))
                await self._time.sleep(min(2 ** min(failures, 10) - 2, LONGEST_BACK_OFF))
            await self._record(row, task, task.give_up)
        except Exception:
            log.exception("%s is put off until the next sweep", row.kind)
        finally:
            if database.is_shared:
                await database.release(claim)
            del self._running[row.id]

    async def _record(self, row: tasks.Pending, task: Task, result: Result) -> None:
        await self._tools.transact(
            lambda tx: tasks.remove(tx.db, row.id) and result(replace(tx, cause=task.cause))
        )
        if task.cause:
            self._tools.platform.task_ended(task.cause)
