"""Ada, on Telegram, has 15 slow games for a month. Nobody moves until they are told to."""

import random
import re
from collections import Counter
from contextlib import AsyncExitStack

import pytest

from bot import deadlines
from bot.platforms.telegram import Telegram
from bot.service import Service
from rules.clocks import DAY, HOUR
from rules.game import Ending
from rules.paths import write_move
from storage import games
from tests.rooms.telegram import serving
from tests.standins.discord_bot import open_bot
from tests.standins.telegram import open_telegram

STEP = 6 * HOUR
ON_TELEGRAM = [f"Tg{number}" for number in range(8)]
ON_DISCORD = [f"Dc{number}" for number in range(7)]
CLOSED = {"Tg0", "Tg1", "Dc0", "Dc1"}  # The bot cannot write to these in private.
SILENT = "Dc6"  # Makes a first move, and no other.


class Club:
    def __init__(self, bot, telegram):
        self.bot, self.discord, self.telegram = bot, bot.server, telegram
        self.group, self.running = telegram.group(), AsyncExitStack()
        self._read = set()

    async def start(self):
        enter, time = self.running.enter_async_context, self.bot.time
        platform = Telegram(self.telegram.token, self.telegram.url, time)
        self.service = await enter(Service(platform, self.bot.database, time))
        await enter(serving(platform, self.service))
        await enter(self.bot.running())
        await self.settle()

    async def settle(self):
        await self.telegram.catch_up()
        await self.bot.quiet()
        await self.service.delivered()

    async def send(self, who, name, **options):
        if who in ON_DISCORD:
            await self.discord.command(who, name, **options)
            return
        user = self.telegram.user(who)
        chat = self.telegram.private(user) if who == "Ada" and "opponent" not in options else self.group
        mention = options.pop("opponent", None)
        words = [f"#{value}" if key == "game" else value for key, value in options.items()]
        self.telegram.say(
            user, chat, " ".join([f"/{name}", *words]), mention=mention and self.telegram.user(mention)
        )
        await self.telegram.idle()
        await self.service.delivered()

    def alerts(self):
        """Each new message that would make a phone buzz, with whose phone."""
        world = self.discord.world
        names = {user["id"]: user["first_name"] for user in self.telegram.users.values()}
        found = [
            (seen.id, seen.pings or [names.get(seen.id[0])], seen.text)
            for seen in self.telegram.seen
            if seen.id and not seen.edited
        ] + [
            (message.id, message.pings or [world.names.get(world.dms.get(message.channel))], message.text)
            for message in world.messages.values()
        ]
        new = [(who, text) for key, people, text in found if key not in self._read for who in people if who]
        self._read |= {key for key, _, _ in found}
        return new

    async def load(self, game_id):
        return await self.bot.database.read(lambda db: games.load(db, game_id))


@pytest.fixture
async def club(tmp_path, monkeypatch):
    # The platforms report in once a step, not every few seconds.
    monkeypatch.setattr(deadlines, "OUTAGE", 2 * STEP)
    async with open_bot(tmp_path) as bot, open_telegram(bot.time) as telegram:
        club = Club(bot, telegram)
        async with club.running:
            await club.start()
            yield club


async def begin_games(club):
    def latest(is_wanted):
        """Ada's notice of her earlier games may have come after it."""
        return next(filter(is_wanted, reversed(telegram.seen)))

    telegram = club.telegram
    for who in set(ON_TELEGRAM) - CLOSED:
        telegram.say(telegram.user(who), telegram.private(telegram.user(who)), "/start")
    for who in CLOSED & set(ON_DISCORD):
        club.discord.rest.fail(f"POST /channels/{club.discord.world.dm(who)}/messages", 403, 50007, times=99)
    await club.send("Ada", "start")
    for who in ON_TELEGRAM:
        await club.send("Ada", "play", opponent=who, clock="3d", side="first")
        telegram.press(telegram.user(who), latest(lambda seen: "Accept" in seen.buttons), "Accept")
        await club.settle()
    for who in ON_DISCORD:
        await club.send("Ada", "invite", clock="3d", side="first")
        invitation = latest(lambda seen: "/join " in seen.text)
        await club.send(who, "join", code=invitation.text.partition("/join ")[2].split()[0])
        await club.settle()


async def test_every_turn_is_told_once_and_only_the_silent_lose_on_time(club):
    chance, time = random.Random(4), club.bot.time
    await begin_games(club)
    began, told, warned, to_play = time.now(), Counter(), Counter(), {}
    events = {5: "restart", 10: "vacation", 22: "restart"}
    away_until = 0
    while time.now() < began + 30 * DAY:
        for who, text in club.alerts():
            boards = re.findall(rf"game #(\d+)\n.*▶ {who} to move", text, re.DOTALL)
            for game_id in map(int, boards + re.findall(r"#(\d+) .*: your move", text)):
                turn = game_id, (await club.load(game_id)).game.turns, who
                is_warning = re.search(rf"#{game_id} .*⏰", text)
                (warned if is_warning else told)[turn] += 1
                to_play.setdefault(turn, time.now() + chance.uniform(0, 1.5 * DAY))
        for (game_id, turns, who), at in list(to_play.items()):
            is_absent = (who == SILENT and turns > 1) or (who == "Ada" and time.now() < away_until)
            game = (await club.load(game_id)).game if at <= time.now() and not is_absent else None
            if game and game.turns == turns and not game.outcome:
                move = write_move(game.variant.board, chance.choice(game.moves()))
                await club.send(who, "move", game=str(game_id), move=move)
            if game:
                del to_play[game_id, turns, who]
        await club.settle()
        event = events.pop(int((time.now() - began) // DAY), None)
        if event == "vacation":
            await club.send("Ada", "vacation", days="6")
            away_until = time.now() + 6 * DAY
            # What she was told before she left is told again when she is back.
            told -= Counter((game_id, turns, who) for game_id, turns, who in to_play if who == "Ada")
        if event == "restart":
            await club.running.aclose()
            time.moment += 4 * DAY
            await club.start()
        time.moment += STEP
        await club.settle()

    records = [await club.load(game_id) for game_id in range(1, 16)]
    lost = [record for record in records if record.game.outcome]
    assert [(r.person(r.game.to_move).name, r.game.outcome.ending) for r in lost] == [(SILENT, Ending.TIME)]
    assert min(record.game.turns for record in records if record not in lost) >= 8
    assert [(who, count) for (_, _, who), count in warned.items()] == [(SILENT, 1)]
    # Until the bot has once tried a private chat, it uses both ways to be sure of one.
    first_contacts = {(game_id, 1, who) for game_id, who in enumerate(ON_DISCORD, 9)}
    assert {turn for turn, count in told.items() if count > 1} <= first_contacts
