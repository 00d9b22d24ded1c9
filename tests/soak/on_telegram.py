"""The Telegram stand-in behind a faulty network, and its chats as venues."""

import math
import time
from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import patch

from tests.soak.ledger import Shown
from tests.soak.venues import Venue
from tests.standins import telegram
from tests.standins.telegram_checks import Refused

REFUSALS = {
    "private": ("bot was blocked by the user", 403),
    "group": ("bot was kicked from the group chat", 403),
    "supergroup": ("not enough rights to send text messages to the chat", 400),
    "topic": ("message thread not found", 400),
}


@asynccontextmanager
async def faulty_telegram(network, ledger):
    class Server(telegram.TelegramServer):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.network, self.venues, self._passed = network, {}, 0

        @property
        def confirmed(self):
            """The presses and texts that the bot has told Telegram not to send again."""
            updates = (update for update, *_ in self._confirmed)
            return {str(one["update_id"]) for one in updates if "text" in one.get("message", ["text"])}

        async def serve(self, request):
            return await network.carry_call(request, super().serve)

        async def getUpdates(self, fields):
            if not (batch := await super().getUpdates(fields)):
                return batch
            old, self._passed = self._confirmed[self._passed :], len(self._confirmed)
            return [update for update, *_ in old if network.doubles()] + batch

        async def _post_update(self, update):
            if network.doubles():
                network.later(partial(super()._post_update, update))
            return await super()._post_update(update)

        def view(self, message, edited=False):
            seen = super().view(message, edited)
            picture = self.files[message["photo"][0]["file_id"]].data if seen.picture else None
            if message["from"]["is_bot"]:
                shown = Shown(seen.id[1], seen.text, seen.buttons, picture, seen)
                ledger.saw(("telegram", seen.id[0]), shown)
            return seen

        def _chat(self, fields):
            chat = super()._chat(fields)
            if venue := self.venues.get(chat.id):
                chat.photos_allowed = venue.has_pictures
                if venue.is_closed:
                    raise Refused(*REFUSALS[venue.kind])
                if wait := math.ceil(venue.retry_after):
                    raise Refused(f"Too Many Requests: retry after {wait}", 429, retry_after=wait)
            return chat

    with patch.object(telegram, "TelegramServer", Server):
        async with telegram.open_telegram() as server:
            yield server


class TelegramVenue(Venue):
    patience = 8

    def __init__(self, server, ledger, kind, host):
        super().__init__(server, ledger, kind)
        if kind == "private":
            self._chat = server.private(server.user(host))
        else:
            self._chat = server.group(type="group" if kind == "group" else "supergroup")
        self._topic = server.open_topic(server.user(host), self._chat) if kind == "topic" else None
        self._host = host
        server.venues[self._chat.id] = self

    @property
    def place(self):
        return "telegram", self._chat.id

    @property
    def has_backlog(self):
        return len(self.server.updates) > 5

    def become_supergroup(self):
        self.missing |= dict.fromkeys(self.open_games, time.time())
        self.closures.append((time.time(), time.time()))
        self.former_places.append(self.place)
        self._chat, self.kind = self.server.migrate(self.server.user(self._host), self._chat), "supergroup"
        self.server.venues[self._chat.id] = self
        self.deleted.clear()

    async def command(self, who, name, **options):
        prefixes = {"computer": "computer ", "game": "#"}
        words = (prefixes.get(option, "") + value for option, value in options.items())
        await self._say(who, " ".join((f"/{name}", *words)))

    async def press(self, who, shown, payload):
        async def send():
            self.server.press(self.server.user(who), shown.original, payload=payload)

        await self.server.network.carry_event(send)

    async def type_move(self, who, shown, move):
        await self._say(who, move, shown.original)

    def remove(self, shown):
        self._chat.messages.pop(shown.id, None)

    def holds(self, shown):
        return shown.id in self._chat.messages

    async def _say(self, who, text, about=None):
        async def send():
            self.server.say(self.server.user(who), self._chat, text, about=about, topic=self._topic)

        await self.server.network.carry_event(send)
