"""Tables of players who tap, and how long each waits for the next board."""

import asyncio
import random
from contextlib import AsyncExitStack, asynccontextmanager
from time import perf_counter
from unittest.mock import patch

from tests.programs import running_bot
from tests.standins import discord_rest, discord_world, telegram
from tests.standins.discord import open_discord
from tests.standins.telegram import open_telegram

OPENING = ""
FULL_OF_KINGS = "W:WK31-50:BK1-20"
PATIENCE = 40


@asynccontextmanager
async def stand_ins():
    """Without their checks, whose time would be added to both sides of a ratio and flatter it."""
    async with AsyncExitStack() as stack:
        for module, name, plain in (
            (telegram, "check_fields", lambda *_: None),
            (telegram, "check_update", lambda *_: None),
            (discord_rest, "check_request", lambda *_: None),
            (discord_world, "displayed", lambda content, *_: content),
        ):
            stack.enter_context(patch.object(module, name, plain))
        yield (
            await stack.enter_async_context(open_discord()),
            await stack.enter_async_context(open_telegram()),
        )


class Table:
    """One game after another, in a chat of its own."""

    def __init__(self, fen, seed):
        self.words = {"variant": "international", "clock": "60m", "side": "first", "fen": fen}
        self._chance, self._shown, self._turns, self.board = random.Random(seed), None, 0, None

    def show(self, message):
        if self._shown and not self._shown.done() and message.buttons:
            self.board = message
            self._shown.set_result(perf_counter())

    async def begin(self):
        await self.answer_to(self.challenge)
        await self.answer_to(lambda: self.press(1, "Accept"))
        self._turns = 0

    async def move(self):
        """Tap, and return the seconds until the board came; None for a tap that was not a move."""
        if "Rematch" in self.board.buttons:
            return await self.begin()
        label = self._chance.choice([label for label in self.board.buttons if label[0].isdigit()])
        took = await self.answer_to(lambda: self.press(self._turns % 2, label))
        self._turns += not label.isdigit()
        return None if label.isdigit() else took

    async def answer_to(self, act):
        self._shown, start = asyncio.get_running_loop().create_future(), perf_counter()
        await act()
        return await asyncio.wait_for(self._shown, PATIENCE) - start


class TelegramTable(Table):
    def __init__(self, server, fen, seed):
        super().__init__(fen, seed)
        self._server, self.group = server, server.group()
        self.place, self._players = self.group.id, [server.user(f"{name}{seed}") for name in "AB"]

    async def challenge(self):
        self._server.say(self._players[0], self.group, " ".join(["/play", *self.words.values()]))

    async def press(self, seat, label):
        self._server.press(self._players[seat], self.board, label)


class DiscordTable(Table):
    def __init__(self, server, fen, seed):
        super().__init__(fen, seed)
        self._server, self.place = server, server.world.snowflake()
        self._players = [f"{name}{seed}" for name in "AB"]
        server.world.threads[self.place] = f"Table {seed}"

    async def challenge(self):
        command = self._server.slash("play", {name: word for name, word in self.words.items() if word})
        await self._server.interact(self._players[0], 2, command, self.place)

    async def press(self, seat, label):
        await self._server.press(self._players[seat], self.board, label, wait=False)


class Crowd:
    """The tables of both stand-ins."""

    def __init__(self, discord, telegram):
        self.servers, self._tables = {"Discord": discord, "Telegram": telegram}, {}
        self.messages = dict.fromkeys(self.servers, 0)
        for name in ("create", "edit"):
            self._watch(discord.world, name, "Discord", lambda message: message.channel)
        self._watch(telegram, "view", "Telegram", lambda seen: seen.id[0])

    async def seat(self, platform, count, fen=OPENING):
        tables = [self.table(platform, fen) for _ in range(count)]
        await asyncio.gather(*(table.begin() for table in tables))
        return tables

    def table(self, platform, fen=OPENING):
        kind = DiscordTable if platform == "Discord" else TelegramTable
        table = kind(self.servers[platform], fen, len(self._tables))
        self._tables[table.place] = table
        return table

    def _watch(self, owner, name, platform, place_of):
        make = getattr(owner, name)

        def watched(*arguments, **options):
            message = make(*arguments, **options)
            if table := self._tables.get(place_of(message)):
                self.messages[platform] += bool(message.buttons)
                table.show(message)
            return message

        setattr(owner, name, watched)


@asynccontextmanager
async def crowd_at(folder, launcher="tests.standins.discord_launcher"):
    """A crowd, and the process that serves it from the folder's database."""
    async with (
        stand_ins() as (discord, telegram),
        running_bot(folder, discord, telegram, launcher) as process,
    ):
        await discord.connected()
        await telegram.idle()
        crowd = Crowd(discord, telegram)
        crowd.process = process
        try:
            yield crowd
        except Exception as error:
            error.add_note((folder / "log").read_text()[-2000:])
            raise
