"""The terminal, with lines entered as at the keyboard and its real output read back."""

import asyncio
import io
import secrets
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from rich.console import Console

from bot.commands import COMMANDS
from bot.platforms.terminal import Terminal
from bot.request import Press, Request
from bot.service import Service
from bot.text import Mention
from storage.database import open_database
from storage.values import Person
from tests.databases import url_for
from tests.rooms.room import FakeTime, Room, Seen, SeenFile


class WatchedTerminal(Terminal):
    def __init__(self, time, folder):
        self.output, self.seen = io.StringIO(), []
        super().__init__(
            "terminal/test", Console(file=self.output, markup=False, soft_wrap=True), time, folder
        )

    async def send(self, post):
        start = self.output.tell()
        message, reply = await super().send(post), post.content
        printed = self.output.getvalue()[start:]
        buttons = {button.label: button.payload for row in reply.buttons for button in row}
        assert all(label in printed for label in buttons)
        pings = [span.person.name for span in reply.text if isinstance(span, Mention)]
        words = printed.partition("\n[#")[0]
        file = reply.file and SeenFile(reply.file.name, reply.file.data)
        if file and file.name.endswith(".png"):
            offer, _, words = words.partition("\n")
            assert "/save" in offer
        elif file and printed.startswith("Saved "):
            saved, _, words = words.partition("\n")
            assert await asyncio.to_thread(Path(saved.removeprefix("Saved ")).read_bytes) == file.data
        elif file:
            contents = file.data.decode().rstrip()
            assert printed.startswith(contents)
            words = printed.removeprefix(contents).lstrip().partition("\n[#")[0]
        is_picture = bool(reply.picture or (file and file.name.endswith(".png")))
        self.seen.append(Seen(words, message, buttons, is_picture, pings, bool(post.edits), file))
        return message


class TerminalRoom(Room):
    def __init__(self, database_path):
        self.time = FakeTime()
        self._url = url_for(database_path)
        self.folder = Path(database_path).parent
        self.running = AsyncExitStack()
        # What is printed stays on the screen over a restart.
        self.terminal = WatchedTerminal(self.time, self.folder)

    async def start(self):
        database = await self.running.enter_async_context(open_database(self._url))
        self.service = await self.running.enter_async_context(Service(self.terminal, database, self.time))
        return await self.wait(0)

    async def command(self, who, name, *, about=None, opponent=None, file=None, **options):
        prefixes = {option.name: option.prefix for option in COMMANDS[name].options}
        words = [f"{prefixes[option]}{value}" for option, value in options.items()]
        if file:
            (self.folder / file[0]).write_bytes(file[1])
            words.insert(0, file[0])
        return await self.type(
            who, " ".join([f"/{name}", *words, *([f"@{opponent}"] if opponent else [])]), about
        )

    async def type(self, who, text, about):
        await self.terminal.enter(self.service, f"{who}: {text}")
        return await self.wait(0)

    async def press(self, who, label, about):
        assert label in about.buttons
        return await self.type(who, f"#{label}", about)

    async def forge(self, who, payload, about):
        person, chat = Person("terminal", who.casefold(), who), self.terminal.chat
        await self.service.handle(
            Request(secrets.token_hex(), person, chat, self.time.now(), Press(payload), about.id)
        )
        return await self.wait(0)

    async def react(self, who, emoji, about):
        return await self.type(who, emoji, about)

    async def wait(self, seconds):
        until = self.time.now() + seconds
        while True:
            self.time.moment = min(until, self.time.now() + 10)
            await self.service.caught_up(self.time.now())
            await self.service.delivered()
            if self.time.now() >= until:
                seen, self.terminal.seen = self.terminal.seen, []
                return seen

    async def restart(self, down_for):
        await self.running.aclose()
        self.time.moment += down_for
        return await self.start()


@asynccontextmanager
async def open_room(database_path):
    room = TerminalRoom(database_path)
    async with room.running:
        await room.start()
        yield room
