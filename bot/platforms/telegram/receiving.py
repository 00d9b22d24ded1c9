"""Staying in touch with Telegram, however the updates come."""

import logging
from abc import ABC, abstractmethod
from typing import NoReturn

from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from bot.platforms.base import SetupError
from bot.platforms.telegram.client import Client, seconds_to_wait
from bot.platforms.telegram.inbox import Inbox
from bot.platforms.telegram.menu import update_menu
from bot.service import Service
from bot.time import Time

log = logging.getLogger(__name__)

LONGEST_BACK_OFF = 30
PRESSES_KEEP = 150  # Seconds for which Telegram holds a press that nobody fetched.


class Receiver(ABC):
    def __init__(self, bot: Client, inbox: Inbox, service: Service, time: Time) -> None:
        self._bot, self._inbox, self._service, self._time = bot, inbox, service, time
        self._caught_up_at = time.now() - PRESSES_KEEP

    async def run(self) -> NoReturn:
        """Outlast every failure but a wrong setting."""
        is_logged_in, back_off = False, 1.0
        while True:
            try:
                if not is_logged_in:
                    await self._log_in()
                    is_logged_in = True
                await self._check()
                back_off = 1
            except InvalidToken, SetupError:
                raise
            except Exception as error:
                self._service.cut_off()
                wait = seconds_to_wait(error) if isinstance(error, RetryAfter) else back_off
                _report(error, wait)
                await self._time.sleep(wait)
                back_off = min(2 * back_off, LONGEST_BACK_OFF)

    async def _log_in(self) -> None:
        me = await self._bot.get_me()
        await update_menu(self._bot)
        # With a parameter, the link would send /start as well, and the group would be greeted twice.
        log.info("Telegram: serving %s. Add it to a group: %s?startgroup", me.name, me.link)
        if not me.supports_inline_queries:
            log.info(
                "Telegram: to let people play in chats that it is not in, send /setinline to @BotFather."
            )

    @abstractmethod
    async def _check(self) -> None:
        """Ask Telegram what is waiting, and tell the service once nothing is."""


def _report(error: Exception, wait: float) -> None:
    match error:
        case Conflict() if "other getUpdates" in error.message:
            cause = "another program is polling with this token; stop it, or give this one a bot of its own"
        case TelegramError():
            cause = f"cannot fetch updates ({error})"
        case _:
            log.error("Telegram: an update was not handled. Trying again in %d s.", wait, exc_info=error)
            return
    log.warning("Telegram: %s. Trying again in %d s.", cause, wait)
