"""Whether the commands that look back, and the sweep, slow down between 10,000 games and a million.

Times are the bot's own processor time, so they leave out the rating chart, which another process draws.
"""

import secrets
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from benchmarks.population import BUSY_CHATS, REGULARS, person
from benchmarks.stored_games import fill
from bot.platforms.base import Platform
from bot.request import Command, Press, Reaction, Request
from bot.service import Service
from bot.text import plain
from rules.clocks import DAY
from storage import finding, games, history, players
from storage.database import open_database
from storage.values import Person
from tests.rooms.room import FakeTime

FEW, MOST_RATIO, DUE_AT_ONCE = 10_000, 1.5, 5
PLATFORM = "telegram"
BUSY_CHAT, REGULAR = BUSY_CHATS[PLATFORM], REGULARS[PLATFORM]


class Recorder(Platform):
    name, button_rows = PLATFORM, 8

    def __init__(self):
        self.said = []

    async def serve(self, service): ...

    async def tidy(self, chat, chore): ...

    async def send(self, post):
        self.said.append(plain(post.content.text))
        return secrets.token_hex(4)

    def answers_itself(self, request, reply):
        self.said.append(plain(reply.text))
        return True


class Bot:
    def __init__(self, database, now):
        self.database, self.platform, self.time = database, Recorder(), FakeTime(now)
        self.service = Service(self.platform, database, self.time)
        self._open_games = None

    async def cases(self):
        """For one round: each case's name, the call to measure, and words that its answer must have."""
        ada, other = person(REGULAR), person(REGULAR + 1)
        private = ada.private_chat
        first = await self.database.read(lambda db: history.ids_from(db, history.Scope(REGULAR), 0, 20))
        newcomer = Person(PLATFORM, "0", "Newcomer", "newcomer")
        enrolled = await self.database.write(lambda db: players.enrol(db, newcomer))
        for name, who, chat, asked, words in (
            ("/games", ada, private, Command("games"), "Nigerian"),
            ("/history, in private", ada, private, Command("history"), "Tap a number"),
            ("/history, in the busy chat", ada, BUSY_CHAT, Command("history"), "Tap a number"),
            (
                "/history, an old page",
                other,
                BUSY_CHAT,
                Press(f"history:{REGULAR}:{first[-1]}"),
                "Tap a number",
            ),
            ("/profile, in private", ada, private, Command("profile"), "Rating"),
            (
                "/profile, in the busy chat",
                other,
                BUSY_CHAT,
                Command("profile", f"@{ada.username}"),
                "Against",
            ),
            ("/leaderboard", ada, BUSY_CHAT, Command("leaderboard"), "🥇"),
            ("/replay, in private", ada, private, Command("replay"), "record #"),
            ("/replay, in the busy chat", ada, BUSY_CHAT, Command("replay"), "record #"),
            ("A reaction", ada, replace(BUSY_CHAT, topic=""), Reaction("🤝"), ""),
            ("/forget, for a newcomer", newcomer, BUSY_CHAT, Press(f"forget:{enrolled.id}:1"), "erased"),
        ):
            self.time.moment += 5  # Slower than a flood, and faster than an outage.
            about = "1" if isinstance(asked, Reaction) else None
            request = Request(secrets.token_hex(), who, chat, self.time.now(), asked, about)
            yield name, partial(self.service.handle, request), words
        # A platform sweeps every few seconds, so no sweep has the last minute's old events to prune.
        await self.service.caught_up(self.time.now())
        self.time.moment += 5
        sweep = partial(self.service.caught_up, self.time.now())
        yield "Sweep, nothing due", sweep, ""
        await self.database.write(self._let_deadlines_pass)
        yield f"Sweep, {DUE_AT_ONCE} games due", sweep, "time"

    async def check(self, words):
        await self.service.delivered()
        said, self.platform.said = "\n".join(self.platform.said), []
        assert words in said, said

    def _let_deadlines_pass(self, db):
        self._open_games = self._open_games or iter(sorted(finding.with_deadline(db, PLATFORM)))
        for _ in range(DUE_AT_ONCE):
            record = games.load(db, next(self._open_games))
            record.clock = record.clock.start(self.time.now() - 4 * DAY)
            games.save(db, record)


@asynccontextmanager
async def bot_with(path, now):
    async with open_database(f"sqlite:///{path}") as database:
        bot = Bot(database, now)
        async with bot.service:
            yield bot


async def measure(inputs, folder):
    times, paths = defaultdict(lambda: ([], [])), [Path(folder, name) for name in ("few.db", "many.db")]
    await fill(paths[0], FEW, inputs.now)
    await inputs.large(paths[1])
    async with bot_with(paths[0], inputs.now) as small, bot_with(paths[1], inputs.now) as large:
        for _ in range(5 * inputs.scale.rounds):
            for size, bot in enumerate((small, large)):
                async for name, call, words in bot.cases():
                    start = time.process_time()
                    await call()
                    times[name][size].append(1000 * (time.process_time() - start))
                    await bot.check(words)
    return times


def figures(inputs):
    for name, (few, many) in inputs.run(measure).items():
        name = f"{name}: {inputs.scale.games:,} games against {FEW:,}"
        yield Figure(name, median(many), median(few), "ms", at_most=MOST_RATIO)
