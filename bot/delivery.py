"""Emptying the outbox: one lane for each chat, so that a throttled chat delays no other."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from bot import parcels, receipts
from bot.jobs import Transaction
from bot.parcels import Parcel
from bot.platforms.base import ChatMoved, NoPictures, Platform, Post, TryLater, Unreachable
from bot.time import Time
from storage.database import Database, Db
from storage.errors import DatabaseFailure
from storage.values import Chat

log = logging.getLogger(__name__)

LONGEST_BACK_OFF = 60
# A message that fails for a reason that we do not know is given up, so that it blocks no other.
MOST_SURPRISES = 3
# Of many chats woken together, the rest start at the best pace that a platform allows. All at once, they
# would queue at the database ahead of the next live move.
MOST_AT_ONCE, STAGGER = 4, 1 / 50


class Delivery:
    def __init__(self, platform: Platform, database: Database, time: Time) -> None:
        self._platform, self._database, self._time = platform, database, time
        self._lanes: dict[Chat | None, asyncio.Task[None]] = {}  # That of no chat starts the backlog.
        self._due: set[Chat] = set()
        self._starting: set[Chat] = set()
        self._backlog: dict[Chat, None] = {}

    def wake(self, chat: Chat) -> None:
        self._due.add(chat)
        if chat in self._lanes:
            return
        if len(self._starting) < MOST_AT_ONCE:
            self._backlog.pop(chat, None)
            self._starting.add(chat)
            self._lanes[chat] = asyncio.create_task(self._run(chat))
        else:
            self._backlog[chat] = None
            if None not in self._lanes:
                self._lanes[None] = asyncio.create_task(self._start_backlog())

    async def idle(self, chat: Chat | None = None) -> None:
        while chat in self._backlog:
            self.wake(chat)
            await asyncio.sleep(0)
        while lanes := [lane for key, lane in self._lanes.items() if chat in (None, key)]:
            await asyncio.wait(lanes)

    async def stop(self) -> None:
        lanes, claims = list(self._lanes.values()), {self._claim_for(chat) for chat in self._lanes if chat}
        for lane in lanes:
            lane.cancel()
        await asyncio.gather(*lanes, return_exceptions=True)
        for waiting in (self._lanes, self._starting, self._backlog):
            waiting.clear()
        for claim in filter(self._database.holds, {*claims, f"sending {self._platform.name}"}):
            await self._database.release(claim)

    def _claim_for(self, chat: Chat) -> str:
        return f"sending {self._platform.name if self._platform.sends_alone else chat.key}"

    async def _start_backlog(self) -> None:
        while self._backlog:
            self.wake(next(iter(self._backlog)))
            await asyncio.sleep(STAGGER)
        del self._lanes[None]

    async def _run(self, chat: Chat) -> None:
        self._starting.remove(chat)
        failures = surprises = 0
        claim = self._claim_for(chat)
        try:
            while chat in self._due:
                try:
                    if self._database.is_shared and not await self._database.claim(claim):
                        # Its holder has been told of the new row, and any sweep will find what is left.
                        self._due.discard(chat)
                        break
                    await self._step(chat, give_up=surprises >= MOST_SURPRISES)
                    failures = surprises = 0
                    continue
                except TryLater as later:
                    wait = later.seconds
                except Exception as error:
                    log.exception("Could not deliver to %s", chat.key)
                    wait, surprises = None, surprises + (not isinstance(error, DatabaseFailure))
                failures += 1
                self._due.add(chat)
                await self._time.sleep(wait or min(2.0 ** min(failures - 1, 10), LONGEST_BACK_OFF))
            if self._database.is_shared and not self._platform.sends_alone:
                await self._database.release(claim)
        finally:
            del self._lanes[chat]
        if chat in self._due:
            self.wake(chat)

    async def _step(self, chat: Chat, give_up: bool) -> None:
        # Wait first, so that what is drawn is as late as it can be.
        if wait := self._platform.delay(chat):
            await self._time.sleep(wait)
        self._due.discard(chat)
        parcel = await self._database.read(lambda db: self._pack(db, chat, give_up))
        if parcel is None:
            return
        if self._database.is_shared and not self._database.holds(self._claim_for(chat)):
            self._due.add(chat)  # It was lost during the wait, and another process may have it now.
            return
        try:
            if isinstance(parcel.content, Post):
                message_id = await self._platform.send(parcel.content)
                await self._record(lambda tx: receipts.mark_delivered(tx, parcel, message_id))
                return
            if parcel.content:
                with suppress(Unreachable):
                    await self._platform.tidy(chat, parcel.content)
            await self._record(lambda tx: receipts.discard(tx, parcel))
        except Unreachable as error:
            log.warning("Cannot post in %s: %s", chat.key, error)
            await self._record(lambda tx: receipts.mark_unreachable(tx, parcel))
        except NoPictures:
            await self._record(lambda tx: receipts.fall_back_to_text(tx, parcel))
        except ChatMoved as moved:
            await self.move_chat(chat, moved.to)

    async def move_chat(self, old: Chat, new: Chat) -> None:
        await self._record(lambda tx: receipts.move_chat(tx, old, new))
        self.wake(new)

    def _pack(self, db: Db, chat: Chat, give_up: bool) -> Parcel | None:
        tx = Transaction(db, self._time.now())
        queue = tx.queued(chat)
        rows = parcels.next_rows(queue, with_chores=self._platform.has_spare_budget(chat))
        if rows and len(queue) > len(rows):
            self._due.add(chat)
        if not rows:
            return None
        return Parcel(chat, rows) if give_up else parcels.pack(tx, chat, rows, self._platform.button_rows)

    async def _record(self, outcome: Callable[[Transaction], object]) -> None:
        now = self._time.now()
        await self._database.write(lambda db: outcome(Transaction(db, now)))
