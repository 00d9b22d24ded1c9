"""Telegram's flood limits: one message a second in a chat, 20 a minute in a group, 30 a second in all."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.time import Time
from storage.values import Chat

CHAT_GAP = 1.0
MOST_A_SECOND = 30
# A group may spend three messages at once and earns one back every 3.4 s, which is never over 20 in a minute.
# Spending all 20 as fast as they come would freeze a brisk game for the last 40 s of each minute.
GROUP_BURST = 3
GROUP_GAP = 3.4
CALLS_IN_FLIGHT = 16
FORGET_EVERY = 60


@dataclass(slots=True)
class _Account:
    opens_at: float = 0  # When the next message may go.
    repaid_at: float = 0  # When all that was spent has been earned back.
    callers: int = 0
    queue: asyncio.Lock = field(default_factory=asyncio.Lock)


class Budget:
    """Accounts are kept by chat id, so the topics of a group share one."""

    def __init__(self, time: Time) -> None:
        self._time = time
        self._accounts: dict[str, _Account] = {}
        self._in_flight = asyncio.Semaphore(CALLS_IN_FLIGHT)
        # When each of the 30 places is free again. One that is in use is not in the queue.
        self._places = asyncio.Queue[float]()
        for _ in range(MOST_A_SECOND):
            self._places.put_nowait(0)
        self._forget_at = 0.0

    def __len__(self) -> int:
        return len(self._accounts)

    def delay(self, chat: Chat) -> float:
        account = self._accounts.get(chat.id)
        return max(0, account.opens_at - self._time.now()) if account else 0

    def has_spare(self, chat: Chat) -> bool:
        """Whether a message now would still leave one for the next move."""
        if self._in_flight.locked():
            return False
        account = self._accounts.get(chat.id)
        return not account or (not account.callers and account.repaid_at <= self._time.now() + GROUP_GAP)

    def pause(self, chat: Chat, seconds: float) -> None:
        account = self._accounts.setdefault(chat.id, _Account())
        account.opens_at = max(account.opens_at, self._time.now() + seconds)
        account.repaid_at = max(account.repaid_at, account.opens_at)

    @asynccontextmanager
    async def spend(self, chat: Chat) -> AsyncIterator[None]:
        """Wait until one call may be made. Callers for one chat go in the order that they came."""
        self._forget_idle()
        account = self._accounts.setdefault(chat.id, _Account())
        account.callers += 1
        try:
            async with account.queue:
                await self._sleep_until(account.opens_at)
                async with self._place(), self._in_flight:
                    try:
                        yield
                    finally:
                        # Counted from the answer, since Telegram may have seen the call as late as that.
                        self._charge(chat, account)
        finally:
            account.callers -= 1

    @asynccontextmanager
    async def _place(self) -> AsyncIterator[None]:
        free_at = await self._places.get()
        try:
            await self._sleep_until(free_at)
            yield
        finally:
            self._places.put_nowait(max(free_at, self._time.now() + 1))

    def _charge(self, chat: Chat, account: _Account) -> None:
        now = self._time.now()
        account.opens_at = max(account.opens_at, now + CHAT_GAP)
        if not chat.private:
            account.repaid_at = max(account.repaid_at, now) + GROUP_GAP
            account.opens_at = max(account.opens_at, account.repaid_at - (GROUP_BURST - 1) * GROUP_GAP)

    def _forget_idle(self) -> None:
        now = self._time.now()
        if now >= self._forget_at:
            self._forget_at = now + FORGET_EVERY
            self._accounts = {
                chat_id: account
                for chat_id, account in self._accounts.items()
                if account.callers or max(account.opens_at, account.repaid_at) > now
            }

    async def _sleep_until(self, moment: float) -> None:
        if (seconds := moment - self._time.now()) > 0:
            await self._time.sleep(seconds)
