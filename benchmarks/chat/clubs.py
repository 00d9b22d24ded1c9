"""Each platform's busy chat, served in this process by the real adapter, on a clock that skips all waits."""

import io
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from time import perf_counter
from types import SimpleNamespace

import pytest
from rich.console import Console

from benchmarks.live.crowd import stand_ins
from benchmarks.population import BUSY_CHATS, REGULARS, person
from bot.commands import COMMANDS
from bot.platforms.discord import Discord, exchange, files, pacing
from bot.platforms.telegram import Telegram
from bot.platforms.terminal import Terminal
from bot.service import Service
from bot.text import plain
from storage.database import open_database
from tests.rooms.room import FakeTime, Seen, SeenFile
from tests.rooms.table import News
from tests.rooms.telegram import serving
from tests.standins import telegram_chats
from tests.standins.discord import CHANNEL, TOKEN
from tests.standins.discord_launcher import point_at

BETWEEN_ACTIONS = 7  # Seconds: slower than a flood, and faster than an outage.


class Club:
    """`command`, `press`, `type` and `react` return once the bot has taken the event."""

    def __init__(self, now):
        self.time, self.shown, self._shown_at = FakeTime(now), News(), None

    async def timed(self, action):
        """What the bot showed in answer, and the seconds until the last of it."""
        await self.wait(BETWEEN_ACTIONS)
        self.shown, start = News(), perf_counter()
        await action()
        await self.service.delivered()
        return self.shown, self._shown_at - start

    async def wait(self, seconds):
        self.time.moment += seconds
        await self.service.caught_up(self.time.now())
        await self.service.delivered()

    def note(self, seen):
        self._shown_at = perf_counter()
        self.shown.append(seen)


def _typed(name, options):
    prefixes = {option.name: option.prefix for option in COMMANDS[name].options}
    return " ".join([f"/{name}", *(f"{prefixes[option]}{value}" for option, value in options.items())])


class TelegramClub(Club):
    def __init__(self, now, server):
        super().__init__(now)
        self.server, server.time = server, self.time
        self.platform = Telegram(server.token, server.url, self.time)
        ada, busy = REGULARS["telegram"], BUSY_CHATS["telegram"]
        self._topic = int(busy.topic)
        self._group = telegram_chats.Chat(int(busy.id), topics={self._topic}, last_id=self._topic)
        server.chats |= {self._group.id: self._group, ada: telegram_chats.Chat(ada, "private")}
        server.users[ada] = {"id": ada, "is_bot": False, "first_name": "Ada"}
        server.seen = SimpleNamespace(append=self.note)

    async def command(self, who, name, private=False, file=None, **options):
        user = self.server.user(who)
        chat, topic = (self.server.private(user), None) if private else (self._group, self._topic)
        await self._taken(self.server.say, user, chat, _typed(name, options), topic=topic, file=file)

    async def press(self, who, label, about):
        await self._taken(self.server.press, self.server.user(who), about, label)

    async def type(self, who, text, about):
        user = self.server.user(who)
        await self._taken(self.server.say, user, self._group, text, about=about, topic=self._topic)

    async def react(self, who, emoji, about):
        self._group.bot_is_admin = True  # Or it would not hear.
        await self._taken(self.server.react, self.server.user(who), about, emoji)
        self._group.bot_is_admin = False

    async def _taken(self, send, *arguments, **options):
        send(*arguments, **options)
        await self.server.idle()


class _StoredNames(dict):
    """The stand-in learns of a stored player when the bot first names them."""

    def __missing__(self, number):
        return self.setdefault(number, person(number).name)


class DiscordClub(Club):
    def __init__(self, now, server, file_host):
        super().__init__(now)
        self.server, self._file_host, server.world.now = server, file_host, self.time.now
        self.platform = Discord(TOKEN, self.time)
        self.ignored = None  # The channel of a game that is not the club's.
        # The clock leaps, and must not make an interaction expire.
        server.rest._interaction = lambda token, **_: server.world.interactions[token]
        server.world.names = _StoredNames(server.world.names | {REGULARS["discord"]: "Ada"})
        for name in ("create", "edit"):
            setattr(server.world, name, partial(self._noting, getattr(server.world, name)))

    async def command(self, who, name, private=False, file=None, **options):
        point_at(self.server.url)  # The library has one address for all its clients.
        data = self.server.slash(name, options)
        if file:  # The Discord stand-in serves no files, and Telegram's does.
            host = self._file_host
            host.files["upload"] = SeenFile(*file)
            url = f"{host.url}/file/bot{host.token}/documents/upload"
            attachment = {"id": "1", "filename": file[0], "size": len(file[1]), "url": url, "proxy_url": url}
            data["options"].append({"name": "file", "type": 11, "value": "1"})
            data["resolved"] = {"attachments": {"1": attachment}}
        channel = self.server.world.dm(who) if private else CHANNEL
        await self.server.answered(await self.server.interact(who, 2, data, channel))

    async def press(self, who, label, about):
        point_at(self.server.url)
        await self.server.press(who, about.id, payload=about.buttons[label])

    async def type(self, who, text, about):
        point_at(self.server.url)
        await self.server.say(who, text, reply_to=about.id)
        await self.server.until(lambda: self.shown)

    async def react(self, who, emoji, about):
        point_at(self.server.url)
        await self.server.react(who, about.id, emoji)
        await self.server.until(lambda: self.shown)

    def _noting(self, show, *arguments, **options):
        message = show(*arguments, **options)
        file = message.picture and SeenFile(message.file_name, message.picture)
        if message.channel != self.ignored:
            self.note(Seen(message.content, message, message.buttons, file=file))
        return message


class TerminalClub(Club):
    def __init__(self, now, folder):
        super().__init__(now)
        screen = Console(
            file=io.StringIO(), force_terminal=True, markup=False, highlight=False, soft_wrap=True
        )
        self.platform = Terminal(BUSY_CHATS["terminal"].platform, screen, self.time, folder)
        self._folder, self._print, self.platform.send = folder, self.platform.send, self._send

    async def command(self, who, name, private=False, file=None, **options):
        if file:
            (self._folder / file[0]).write_bytes(file[1])
        await self.type(who, _typed(name, options | ({"file": file[0]} if file else {})))

    async def press(self, who, label, about):
        await self.type(who, f"#{label}")

    async def type(self, who, text, about=None):
        await self.platform.enter(self.service, f"{who}: {text}")

    react = type

    async def _send(self, post):
        message, reply = await self._print(post), post.content
        buttons = {button.label: button.payload for row in reply.buttons for button in row}
        self.note(Seen(plain(reply.text), message, buttons, file=reply.file))
        return message


@asynccontextmanager
async def open_clubs(path, now):
    """The three clubs by platform, on one database."""
    async with AsyncExitStack() as stack:
        discord, telegram = await stack.enter_async_context(stand_ins())
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        point_at(discord.url, patch.setattr)
        patch.setattr(files, "ADDRESSES", ("http://127.0.0.1:",))
        patch.setattr(pacing, "REQUESTS_A_SECOND", 5000)
        patch.setattr(exchange, "PATIENCE", 600)  # A deferral would pass for the answer.
        clubs = {
            "Discord": DiscordClub(now, discord, telegram),
            "Telegram": TelegramClub(now, telegram),
            "terminal": TerminalClub(now, path.parent),
        }
        database = await stack.enter_async_context(open_database(f"sqlite:///{path}"))
        for name, club in clubs.items():
            club.service = await stack.enter_async_context(Service(club.platform, database, club.time))
            if name != "terminal":
                await stack.enter_async_context(serving(club.platform, club.service))
        await discord.connected()
        await telegram.idle()
        yield clubs
