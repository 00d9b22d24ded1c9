"""Fetching updates.

The library's own polling confirms updates before they are handled, so a crash would lose them.
"""

import logging
from typing import override

from telegram.error import Conflict

from bot.platforms.telegram import requests
from bot.platforms.telegram.receiving import Receiver

log = logging.getLogger(__name__)

BATCH = 100
POLL_SECONDS = 3  # A loss on time is called only after a poll, so they are short.
SWEEP_SECONDS = 1  # A sweep after every move would cost as much as the move.


class Poller(Receiver):
    _offset: int | None = None
    _swept_at = 0.0

    @override
    async def _check(self) -> None:
        asked_at = self._time.now()
        try:
            batch = await self._bot.unread_updates(
                POLL_SECONDS, offset=self._offset, limit=BATCH, allowed_updates=requests.KINDS
            )
        except Conflict as error:
            if "webhook" in error.message.lower():
                log.warning("Telegram: this bot has a webhook, but no TELEGRAM_WEBHOOK_URL. Removing it.")
                await self._bot.delete_webhook()
            raise
        # An offset confirms once and for all. Kept, it could swallow the lower ids that follow an idle week.
        self._offset = None
        for update in batch:
            await self._inbox.take(update, self._caught_up_at)
            self._offset = update["update_id"] + 1
        if len(batch) < BATCH:
            self._caught_up_at = asked_at if batch else self._time.now()
            if not batch or self._time.now() > self._swept_at + SWEEP_SECONDS:
                self._swept_at = self._time.now()
                await self._service.caught_up(self._caught_up_at)
