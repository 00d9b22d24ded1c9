"""What a platform talks to: requests in, the outbox out, and the sweep for deadlines."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Self

from bot import deadlines, dispatch
from bot.answering import answer_once
from bot.delivery import Delivery
from bot.floods import MOST_A_MINUTE, FloodGate
from bot.jobs import Transaction
from bot.links import Link
from bot.platforms.base import Platform
from bot.reply import Refusal, Reply
from bot.request import Request
from bot.tasks import TaskRunner, Tools
from bot.time import Time
from bot.wording import refusals
from rules.clocks import DAY
from storage import events, outbox, tasks
from storage.database import Database, Db
from storage.errors import DatabaseFailure
from storage.values import Chat

log = logging.getLogger(__name__)

# No platform delivers an event again after this long.
EVENT_MEMORY = 3 * DAY

# The stored tasks, and the chats with messages for this process to send.
type _Work = tuple[list[tasks.Pending], list[Chat]]


class Service:
    """Serves one platform, and touches no other's deadlines or messages."""

    def __init__(self, platform: Platform, database: Database, time: Time) -> None:
        self._platform, self._database, self._time = platform, database, time
        self._delivery = Delivery(platform, database, time)
        self._tasks = TaskRunner(Tools(platform, self.transact), database, time)
        # By link: when it last gave any sign of life, and when it last proved that nothing was waiting.
        self._heard_at: dict[str, float] = {}
        self._caught_up_at = dict.fromkeys(platform.own_links, 0.0)
        self._is_standing_by = False
        self.events_handled = 0
        self._gate = FloodGate()

    async def __aenter__(self) -> Self:
        self._database.listeners[self._platform.name] = self
        return self

    async def __aexit__(self, *_: object) -> None:
        del self._database.listeners[self._platform.name]
        await self._tasks.stop()
        await self._delivery.stop()

    def on_post(self, chat: Chat) -> None:
        # The process that hears a chat holds its interactions, and is told of the post too.
        if not self._is_standing_by and self._platform.link_of(chat) in self._caught_up_at:
            self._delivery.wake(chat)

    @property
    def silence(self) -> float:
        """Seconds since all of this process's links were last known to be in touch."""
        return self._time.now() - min(self._caught_up_at.values())

    async def stand_by(self) -> None:
        """Leave messages and tasks to others, until the platform is heard again."""
        self._is_standing_by = True
        self._heard_at.clear()
        await self._tasks.stop()
        await self._delivery.stop()

    async def finish(self) -> None:
        """Send what can be sent now. Whatever is left is stored, and waits for the next start."""
        await self._delivery.idle()

    def on_task(self) -> None:
        if not self._is_standing_by:
            self._tasks.wake()

    async def handle(self, request: Request) -> Reply | None:
        """Act on the request, durably and once. A reply comes back only if the platform shows it itself."""
        self.events_handled += 1
        transact = partial(self._on_link, self._platform.link_of(request.chat))
        try:
            if excess := self._gate.excess(request, self._time.now()):
                flood = Refusal(refusals.flooding(MOST_A_MINUTE))
                if excess == 1:
                    raise flood
                return flood.reply if self._platform.answers_itself(request, flood.reply) else None
            return await transact(
                partial(answer_once, self._platform, request, dispatch.route), request.event_id
            )
        except DatabaseFailure:
            raise
        except Refusal as refusal:
            reply = refusal.reply
        except Exception:
            log.exception("Could not handle event %s", request.event_id)
            reply = Refusal(refusals.OUR_FAULT).reply
        return await transact(
            partial(answer_once, self._platform, request, lambda *_: reply), request.event_id
        )

    async def suggest(self, request: Request, option: str, typed: str) -> list[tuple[str, str]]:
        return await self._database.write(
            lambda db: dispatch.suggest(Transaction(db, self._time.now()), request, option, typed)
        )

    async def caught_up(self, at: float, link: str | None = None) -> None:
        """Every event sent by this link before this time has been handled, so deadlines can be called."""
        link = link or self._platform.name
        self._caught_up_at[link] = self._time.now()
        try:
            due, (pending, waiting) = await self._on_link(link, partial(self._look_around, link, at))
        except DatabaseFailure as failure:
            log.error("The database failed: %s", failure)
            return
        self._tasks.start(pending)
        for change in due:
            try:
                await self._on_link(link, change)
            except Exception:
                log.exception("Could not act on a deadline")
        for chat in waiting:
            self._delivery.wake(chat)

    async def take_up_work(self) -> None:
        """Start on stored tasks and messages, as `caught_up` does, but call no deadline."""
        self._is_standing_by = False
        pending, waiting = await self._database.read(self._find_work)
        self._tasks.start(pending)
        for chat in waiting:
            self._delivery.wake(chat)

    def cut_off(self, link: str | None = None) -> None:
        self._heard_at.pop(link or self._platform.name, None)

    async def wait_for_turn(self, name: str, gap: float) -> None:
        """Return no sooner than `gap` seconds after the last caller, in whichever process that was."""
        moment = await self.transact(lambda tx: events.book_turn(tx.db, name, gap, tx.now))
        await self._time.sleep(max(0, moment - self._time.now()))

    async def delivered(self, chat: Chat | None = None) -> None:
        """Wait until this chat's messages are out; with no chat, until every task is done as well."""
        await self._delivery.idle(chat)
        while chat is None and (in_hand := self._tasks.in_hand):
            await asyncio.wait(in_hand)
            await self._delivery.idle()

    async def chat_moved(self, old: Chat, new: Chat) -> None:
        await self._delivery.move_chat(old, new)

    async def transact[T](self, change: Callable[[Transaction], T]) -> T:
        return await self._write(lambda db: change(Transaction(db, self._time.now())))

    async def _write[T](self, transaction: Callable[[Db], T]) -> T:
        try:
            return await self._database.write(transaction)
        except DatabaseFailure:
            self._heard_at.clear()  # However short it was, nobody could move meanwhile.
            raise

    async def _on_link[T](self, link: str, change: Callable[[Transaction], T], cause: str | None = None) -> T:
        """One transaction for something heard, in which any outage that has just ended is made good first."""

        def run(db: Db) -> tuple[float, T]:
            now = self._time.now()
            if link not in self._heard_at or now - self._heard_at[link] > deadlines.OUTAGE:
                deadlines.make_good_outage(Transaction(db, now), Link(self._platform, link))
            return now, change(Transaction(db, now, cause))

        self._is_standing_by = False
        self._heard_at[link], result = await self._write(run)
        return result

    def _look_around(self, link: str, at: float, tx: Transaction) -> tuple[list[deadlines.Change], _Work]:
        events.set_last_heard(tx.db, link, tx.now)
        events.forget_before(tx.db, tx.now - EVENT_MEMORY)
        return deadlines.due(tx, Link(self._platform, link), at), self._find_work(tx.db)

    def _find_work(self, db: Db) -> _Work:
        platform = self._platform
        since = self._time.now() - deadlines.OUTAGE
        silent = {link for link, at in events.links_heard(db, platform.name).items() if at < since}
        return tasks.pending(db, platform.name), [
            chat
            for chat in outbox.chats_waiting(db, platform.name)
            # A guest can post only on interactions, which no other process holds.
            if (link := platform.link_of(chat)) in self._caught_up_at or (link in silent and not chat.guest)
        ]
